# yaml-language-server: $schema=../../schemas/case.schema.json
title: Progress notifications during a call
why: A server may report progress only if the client sends a token.
advice: Check for a progress token, and work the same without one.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/basic/patterns/progress#progress-flow
  level: may
server:
  tools:
    - { name: echo, reply: "{{marker.text}}" }
  behaviours:
    progress: { steps: 3, ms: 0 }
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}" }
given:
  - request: tools/call
    params: { name: echo, arguments: { nonce: "{{nonce}}" } }
expect:
  - check: progress-token
  - reaches: text
