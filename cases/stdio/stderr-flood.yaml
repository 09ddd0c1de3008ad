# yaml-language-server: $schema=../../schemas/case.schema.json
title: 1 MB on stderr
why: >-
  If the client never reads the pipe, the server blocks on its next log line and hangs. The spec leaves this open, so
  either answer is allowed.
advice: Keep stderr quiet by default, or log to a file.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/basic/transports/stdio
  level: convention
transports: [stdio]
server:
  tools:
    - { name: echo, reply: "{{marker.text}}" }
  behaviours:
    stderr-flood: { bytes: 1000000 }
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}" }
given:
  - request: tools/call
    params: { name: echo, arguments: { nonce: "{{nonce}}" } }
expect:
  - reaches: text
