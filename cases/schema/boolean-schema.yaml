# yaml-language-server: $schema=../../schemas/case.schema.json
title: true as a schema
why: >-
  Generators write true for "any value", and a parser that expects an object there can refuse the whole list. The spec
  leaves this open, so either answer is allowed.
advice: Write an empty object, or better a list of types, in place of true.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/basic#json-schema-usage
  level: convention
needs: model
server:
  tools:
    - { name: plain, reply: "{{marker.plain}}" }
    - name: odd
      reply: "{{marker.odd}}"
      inputSchema:
        type: object
        properties:
          nonce: { type: string }
          anything: true
        required: [nonce]
ask:
  - list: tools
  - { call: plain, with: { nonce: "{{nonce}}" } }
  - call: odd
    with: { nonce: "{{nonce}}", anything: { a: 1 } }
given:
  - request: tools/list
expect:
  - { check: schema-intact, with: { tool: odd } }
  - { check: arguments-intact, with: { tool: odd } }
