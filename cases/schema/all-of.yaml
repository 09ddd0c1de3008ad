# yaml-language-server: $schema=../../schemas/case.schema.json
title: A property with allOf
why: >-
  Generators use allOf for inheritance, and a client that ignores it shows the model an empty object. The spec leaves
  this open, so either answer is allowed.
advice: Merge the parts into one object before you publish the schema.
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
          item:
            allOf:
              - { type: object, properties: { id: { type: integer } }, required: [id] }
              - { type: object, properties: { label: { type: string } } }
        required: [nonce]
ask:
  - list: tools
  - { call: plain, with: { nonce: "{{nonce}}" } }
  - call: odd
    with: { nonce: "{{nonce}}", item: { id: 7, label: seven } }
given:
  - request: tools/list
expect:
  - { check: schema-intact, with: { tool: odd } }
  - { check: arguments-intact, with: { tool: odd } }
