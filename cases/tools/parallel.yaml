# yaml-language-server: $schema=../../schemas/case.schema.json
title: Two calls at once, answered in reverse order
why: >-
  A model may call several tools in one turn, and the slower one should not hold up or displace the other. The spec
  leaves this open, so either answer is allowed.
advice: Mark tools that only read with readOnlyHint, and never make one call wait for another.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/server/tools#calling-tools
  level: convention
needs: model
server:
  tools:
    - { name: first, reply: "{{marker.one}}", extra: { annotations: { readOnlyHint: true } } }
    - { name: second, reply: "{{marker.two}}", extra: { annotations: { readOnlyHint: true } } }
  behaviours:
    reverse-order: true
ask:
  - list: tools
  - call: first
    with: { nonce: "{{nonce}}" }
  - call: second
    with: { nonce: "{{nonce}}" }
    together: true
expect:
  - check: overlapped
  - check: result-of
    with: { marker: one, tool: first }
  - check: result-of
    with: { marker: two, tool: second }
