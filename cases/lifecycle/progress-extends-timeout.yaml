# yaml-language-server: $schema=../../schemas/case.schema.json
title: Progress keeps a call of 130 s alive
why: A client may restart its timeout at each progress notification, which is what lets long work finish.
advice: Send progress every few seconds, but have a way for clients that give up all the same.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/basic/patterns/cancellation#timeouts
  level: may
tags: [slow]
timeout: 200
unless: lifecycle/call-timeout
server:
  tools:
    - { name: echo, reply: "{{marker.text}}" }
  behaviours:
    progress: { steps: 26, ms: 5000 }
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}" }
given:
  - request: tools/call
    params: { name: echo, arguments: { nonce: "{{nonce}}" } }
expect:
  - reaches: text
