# yaml-language-server: $schema=../../schemas/case.schema.json
title: A tuple
why: >-
  prefixItems gives each place its own type, and a converter written for draft 7 does not know it. The spec leaves
  this open, so either answer is allowed.
advice: Use an object with named fields.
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
          point: { type: array, prefixItems: [{ type: number }, { type: string }], items: false }
        required: [nonce]
ask:
  - list: tools
  - { call: plain, with: { nonce: "{{nonce}}" } }
  - call: odd
    with: { nonce: "{{nonce}}", point: [1.5, north] }
given:
  - request: tools/list
expect:
  - { check: schema-intact, with: { tool: odd } }
  - { check: arguments-intact, with: { tool: odd } }
