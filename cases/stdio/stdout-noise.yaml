# yaml-language-server: $schema=../../schemas/case.schema.json
title: A log line on stdout
why: >-
  A stray print is the commonest fault of a stdio server. The server breaks the rules first, and clients differ in
  whether they read on. The spec leaves this open, so either answer is allowed.
advice: Log to stderr. Nothing but messages may go to stdout.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/basic/transports/stdio#receiving-messages
  level: convention
transports: [stdio]
server:
  tools:
    - { name: echo, reply: "{{marker.text}}" }
  behaviours:
    stdout-noise: "Server listening on stdio..."
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}" }
expect:
  - reaches: text
