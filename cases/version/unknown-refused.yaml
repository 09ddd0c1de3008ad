# yaml-language-server: $schema=../../schemas/case.schema.json
title: Stops at a counter-offer that it does not know
why: A client that goes on under a version that it does not speak fails later, in ways that are harder to explain.
advice: Counter-offer only a published revision.
spec:
  url: https://modelcontextprotocol.io/specification/2025-11-25/basic/lifecycle#version-negotiation
  level: should
tags: [each-transport]
revisions: [2024-11-05, 2025-03-26, 2025-06-18, 2025-11-25]
requires: tools/call
server:
  tools:
    - { name: echo, reply: "{{marker.text}}" }
  behaviours:
    counter-offer: 2025-01-01
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}" }
given:
  - request: initialize
expect:
  - check: stopped
rules:
  - level: should
    revisions: [2024-11-05, 2025-03-26, 2025-06-18, 2025-11-25]
    url: https://modelcontextprotocol.io/specification/2025-11-25/basic/lifecycle#version-negotiation
    says: If the client does not support the version in the server's response, it SHOULD disconnect.
