# yaml-language-server: $schema=../../schemas/case.schema.json
title: A nullable type
why: >-
  A list of types is how JSON Schema allows null, and several providers' formats have no such list. The spec leaves
  this open, so either answer is allowed.
advice: Make the argument optional in place of nullable.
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
          note: { type: [string, "null"] }
        required: [nonce, note]
ask:
  - list: tools
  - { call: plain, with: { nonce: "{{nonce}}" } }
  - call: odd
    with: { nonce: "{{nonce}}", note: null }
given:
  - request: tools/list
expect:
  - { check: schema-intact, with: { tool: odd } }
  - { check: arguments-intact, with: { tool: odd } }
