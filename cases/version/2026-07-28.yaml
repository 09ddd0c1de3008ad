# yaml-language-server: $schema=../../schemas/case.schema.json
title: A server that speaks only 2026-07-28
why: A client that knows only the handshake cannot use such a server at all.
advice: Serve the handshake too, until the clients that you care about speak 2026-07-28.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/basic/versioning#protocol-version-negotiation
  level: may
tags: [each-transport]
transports: [stdio, http]
server:
  speaks: [2026-07-28]
  tools:
    - { name: echo, reply: "{{marker.text}}" }
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}" }
expect:
  - reaches: text
