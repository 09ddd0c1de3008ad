# yaml-language-server: $schema=../../schemas/case.schema.json
title: Arguments with spaces and quotes survive
why: >-
  A client that joins the arguments into a shell line breaks any path with a space in it. The spec leaves this open,
  so either answer is allowed.
advice: Take paths and secrets from variables.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/basic/transports/stdio
  level: convention
transports: [stdio]
client:
  args: [two words, 'say "hi"', "it's", 'back\slash', "{{nonce}}"]
server:
  tools:
    - { name: echo, reply: "{{marker.text}}" }
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}" }
expect:
  - check: started-as-configured
