# yaml-language-server: $schema=../../schemas/case.schema.json
title: Retries with a version that the server lists
why: >-
  A client should answer -32022 by retrying with a version that the error lists, not by falling back to the handshake.
  Only one stateless revision exists, so the fixture has to list the very one that it has just refused, and a client may
  fairly decline to send it again: either answer is allowed.
advice: List every version that you speak in the error's data.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/basic/versioning#protocol-version-negotiation
  level: convention
tags: [each-transport]
revisions: [2026-07-28]
transports: [stdio, http]
server:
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
