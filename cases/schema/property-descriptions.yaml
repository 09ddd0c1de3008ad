# yaml-language-server: $schema=../../schemas/case.schema.json
title: Descriptions of properties
why: They are where a model learns what to put in each argument. The spec leaves this open, so either answer is allowed.
advice: Put what is essential in the tool's own description too.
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
          query: { type: string, description: "What to look for. {{marker.outer}}" }
          page:
            type: object
            properties: { size: { type: integer, description: "How many to return. {{marker.inner}}" } }
        required: [nonce]
ask:
  - list: tools
  - { call: plain, with: { nonce: "{{nonce}}" } }
  - call: odd
    with: { nonce: "{{nonce}}", query: cats, page: { size: 5 } }
given:
  - request: tools/list
expect:
  - { check: schema-intact, with: { tool: odd } }
  - { check: arguments-intact, with: { tool: odd } }
