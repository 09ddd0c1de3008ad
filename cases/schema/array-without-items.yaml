# yaml-language-server: $schema=../../schemas/case.schema.json
title: An array with no items schema
why: >-
  It is valid and means any items, but some providers refuse it and some clients guess a type. The spec leaves this
  open, so either answer is allowed.
advice: Always give items a schema.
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
          values: { type: array }
        required: [nonce]
ask:
  - list: tools
  - { call: plain, with: { nonce: "{{nonce}}" } }
  - call: odd
    with: { nonce: "{{nonce}}", values: [1, two, { three: 3 }] }
given:
  - request: tools/list
expect:
  - { check: schema-intact, with: { tool: odd } }
  - { check: arguments-intact, with: { tool: odd } }
