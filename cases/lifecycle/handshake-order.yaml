# yaml-language-server: $schema=../../schemas/case.schema.json
title: The handshake comes first, and in order
why: A strict server refuses requests that come before notifications/initialized.
advice: Serve requests as soon as you have answered initialize.
spec:
  url: https://modelcontextprotocol.io/specification/2025-11-25/basic/lifecycle#initialization
  level: should
revisions: [2024-11-05, 2025-03-26, 2025-06-18, 2025-11-25]
server:
  tools:
    - { name: echo, reply: "{{marker.text}}" }
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}" }
expect:
  - check: follows
    with: { rule: handshake-order }
