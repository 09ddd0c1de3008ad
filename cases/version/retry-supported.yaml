# yaml-language-server: $schema=../../schemas/case.schema.json
title: Retries with a version that the server lists
why: Error -32022 names the versions that would work, and a client that stops there loses a usable server.
advice: List every version that you speak in the error's data.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/basic/versioning#protocol-version-negotiation
  level: should
tags: [each-transport]
revisions: [2026-07-28]
transports: [stdio, http]
server:
  speaks: [2025-11-25, 2026-07-28]
  tools:
    - { name: echo, reply: "{{marker.text}}" }
  behaviours:
    refuse-first-version: true
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}" }
given:
  - check: probed
expect:
  - reaches: text
