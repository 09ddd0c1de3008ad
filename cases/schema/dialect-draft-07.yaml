# yaml-language-server: $schema=../../schemas/case.schema.json
title: A schema in draft 7
why: >-
  Many generators still write draft 7, whose definitions and tuples are spelt differently from 2020-12. The spec
  leaves this open, so either answer is allowed.
advice: Write what reads the same in every draft. Use an object with named fields for a tuple, and inline references.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/basic#schema-dialect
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
          pair: { type: array, items: [{ $ref: "#/definitions/id" }, { type: string }], additionalItems: false }
        required: [nonce]
        $schema: "http://json-schema.org/draft-07/schema#"
        definitions: { id: { type: integer } }
ask:
  - list: tools
  - { call: plain, with: { nonce: "{{nonce}}" } }
  - call: odd
    with: { nonce: "{{nonce}}", pair: [7, seven] }
given:
  - request: tools/list
expect:
  - { check: schema-intact, with: { tool: odd } }
  - { check: arguments-intact, with: { tool: odd } }
