# yaml-language-server: $schema=../../schemas/case.schema.json
title: A server that takes 5 s to start
why: >-
  A server that is fetched by npx or uvx is slow the first time, and a client that does not wait runs without its
  tools. The spec leaves this open, so either answer is allowed.
advice: Answer the first request at once, and do slow set-up afterwards.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/basic/patterns/cancellation#timeouts
  level: convention
transports: [stdio]
server:
  tools:
    - { name: echo, reply: "{{marker.text}}" }
  behaviours:
    slow-start: { ms: 5000 }
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}" }
expect:
  - reaches: text
