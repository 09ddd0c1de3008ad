# yaml-language-server: $schema=../../schemas/case.schema.json
title: One result feeds the next call
why: Most real work passes an id from one tool to another. The spec leaves this open, so either answer is allowed.
advice: Return ids as plain text that a model can copy, and accept them as arguments.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/server/tools#stateful-tools
  level: convention
needs: model
server:
  tools:
    - { name: first, reply: "{{marker.handle}}" }
    - name: second
      inputSchema: { type: object, properties: { nonce: { type: string }, handle: { type: string } } }
      reply: "{{marker.text}}"
ask:
  - list: tools
  - call: first
    with: { nonce: "{{nonce}}" }
  - call: second
    with: { nonce: "{{nonce}}", handle: "{{previous}}" }
given:
  - reaches: handle
expect:
  - request: tools/call
    params: { name: second, arguments: { nonce: "{{nonce}}", handle: "{{marker.handle}}" } }
  - reaches: text
