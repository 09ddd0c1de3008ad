# yaml-language-server: $schema=../../schemas/case.schema.json
title: A configured variable reaches the server
why: >-
  Variables are how a stdio server gets its keys and settings. The spec leaves this open, so either answer is allowed.
advice: Say clearly on stderr which variable is missing.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/basic/transports/stdio
  level: convention
transports: [stdio]
client:
  env: { LAB_SETTING: "two words = {{nonce}}" }
server:
  tools:
    - { name: echo, reply: "{{marker.text}}" }
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}" }
expect:
  - check: started-as-configured
