# yaml-language-server: $schema=../../schemas/case.schema.json
title: A const value
why: >-
  Discriminated unions depend on const, which older schema formats lack. The spec leaves this open, so either answer
  is allowed.
advice: Write an enum with one value.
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
          kind: { type: string, const: invoice }
        required: [nonce, kind]
ask:
  - list: tools
  - { call: plain, with: { nonce: "{{nonce}}" } }
  - call: odd
    with: { nonce: "{{nonce}}", kind: invoice }
given:
  - request: tools/list
expect:
  - { check: schema-intact, with: { tool: odd } }
  - { check: arguments-intact, with: { tool: odd } }
