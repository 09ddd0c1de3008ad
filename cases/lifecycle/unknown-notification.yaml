# yaml-language-server: $schema=../../schemas/case.schema.json
title: An unknown notification does no harm
why: >-
  Extensions and later revisions add notifications, and a strict client may close the connection at one. The spec
  leaves this open, so either answer is allowed.
advice: Send only the notifications that the client has shown that it knows.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/basic#notifications
  level: convention
server:
  tools:
    - { name: echo, reply: "{{marker.text}}" }
  behaviours:
    unknown-notification: true
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}" }
given:
  - request: tools/call
    params: { name: echo, arguments: { nonce: "{{nonce}}" } }
expect:
  - reaches: text
