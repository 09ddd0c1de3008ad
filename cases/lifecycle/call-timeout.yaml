# yaml-language-server: $schema=../../schemas/case.schema.json
title: A silent call of 130 s completes
why: Many clients give up on a call after 60 s. The spec leaves this open, so either answer is allowed.
advice: Return within a minute. For longer work, return a handle and offer a tool that polls it.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/basic/patterns/cancellation#timeouts
  level: convention
tags: [slow]
timeout: 200
server:
  tools:
    - { name: echo, reply: "{{marker.text}}" }
  behaviours:
    slow-call: { ms: 130000 }
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}" }
given:
  - request: tools/call
    params: { name: echo, arguments: { nonce: "{{nonce}}" } }
expect:
  - check: waited
    with: { marker: text, seconds: 130 }
