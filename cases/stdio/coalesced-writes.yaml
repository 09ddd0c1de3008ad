# yaml-language-server: $schema=../../schemas/case.schema.json
title: Several messages in one write
why: >-
  A pipe may join writes, and a client that parses each read as one message loses them all. The spec sets the framing
  for the sender, and has no rule on how to read, so either answer is allowed.
advice: Nothing on the server can prevent this. End every message with a newline.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/basic/transports/stdio#receiving-messages
  level: convention
transports: [stdio]
server:
  tools:
    - { name: echo, reply: "{{marker.text}}" }
  behaviours:
    coalesce-writes: true
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}" }
given:
  - request: tools/call
    params: { name: echo, arguments: { nonce: "{{nonce}}" } }
expect:
  - reaches: text
