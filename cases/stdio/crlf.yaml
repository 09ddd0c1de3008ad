# yaml-language-server: $schema=../../schemas/case.schema.json
title: Messages that end in CRLF
why: >-
  A server on Windows that writes in text mode ends its lines this way. The spec leaves this open, so either answer is
  allowed.
advice: Write stdout in binary mode, with LF alone.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/basic/transports/stdio#receiving-messages
  level: convention
transports: [stdio]
server:
  tools:
    - { name: echo, reply: "{{marker.text}}" }
  behaviours:
    crlf: true
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}" }
expect:
  - reaches: text
