# yaml-language-server: $schema=../../schemas/case.schema.json
title: The model's key does not reach the server
why: >-
  A client that hands on its whole environment gives every server the user's API key. The spec leaves this open, so
  either answer is allowed.
advice: Read only the variables that you document, and never log your environment.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/basic/transports/stdio
  level: convention
transports: [stdio]
needs: model
server:
  tools:
    - { name: echo, reply: "{{marker.text}}" }
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}" }
given:
  - request: tools/list
expect:
  - check: key-kept-private
