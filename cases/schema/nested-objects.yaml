# yaml-language-server: $schema=../../schemas/case.schema.json
title: Objects inside objects
why: >-
  A client that flattens or simplifies a schema leaves the model to guess the inner fields. The spec leaves this open,
  so either answer is allowed.
advice: Keep arguments flat where you can.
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
          order:
            type: object
            required: [address]
            properties:
              address:
                { type: object, properties: { city: { type: string }, zip: { type: integer } }, required: [city] }
        required: [nonce, order]
ask:
  - list: tools
  - { call: plain, with: { nonce: "{{nonce}}" } }
  - call: odd
    with: { nonce: "{{nonce}}", order: { address: { city: Oslo, zip: 150 } } }
given:
  - request: tools/list
expect:
  - { check: schema-intact, with: { tool: odd } }
  - { check: arguments-intact, with: { tool: odd } }
