# yaml-language-server: $schema=../../schemas/case.schema.json
title: A property with anyOf
why: >-
  Unions and optional fields are generated this way, and some clients keep only the first branch. The spec leaves this
  open, so either answer is allowed.
advice: Prefer one type for each argument, or two arguments.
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
          target:
            anyOf: [{ type: string }, { type: object, properties: { id: { type: integer } }, required: [id] }]
        required: [nonce]
ask:
  - list: tools
  - { call: plain, with: { nonce: "{{nonce}}" } }
  - call: odd
    with: { nonce: "{{nonce}}", target: { id: 7 } }
given:
  - request: tools/list
expect:
  - { check: schema-intact, with: { tool: odd } }
  - { check: arguments-intact, with: { tool: odd } }
