# yaml-language-server: $schema=../../schemas/case.schema.json
title: A message split inside a multi-byte character
why: >-
  A pipe may cut anywhere, and a client that decodes each read by itself corrupts the character. The spec sets the
  encoding for the sender, and has no rule on how to read, so either answer is allowed.
advice: Escape all that is not ASCII in your JSON.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/basic/transports/stdio#receiving-messages
  level: convention
transports: [stdio]
server:
  tools:
    - { name: echo, reply: "{{marker.text}} 日本語 end" }
  behaviours:
    split-writes: true
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}" }
given:
  - request: tools/call
    params: { name: echo, arguments: { nonce: "{{nonce}}" } }
expect:
  - reaches: text
  - check: whole
    with: { marker: text }
