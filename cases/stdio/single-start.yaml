# yaml-language-server: $schema=../../schemas/case.schema.json
title: The server is started once
why: >-
  A client that probes with one process and works with another doubles a slow start, and trips a server that takes a
  lock or a port. The spec leaves this open, so either answer is allowed.
advice: Make starting cheap, and safe to do twice.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/basic/transports/stdio#backward-compatibility
  level: convention
transports: [stdio]
server:
  tools:
    - { name: echo, reply: "{{marker.text}}" }
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}" }
given:
  - reaches: text
expect:
  - check: started-once
