# yaml-language-server: $schema=../../schemas/case.schema.json
title: oneOf at the root
why: >-
  It is the natural way to say "an id or a name", and some providers refuse the whole request because of it. The spec
  leaves this open, so either answer is allowed.
advice: Keep the root a plain object. Make both fields optional, say the rule in the description and check it yourself.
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
          id: { type: integer }
          name: { type: string }
        required: [nonce]
        oneOf: [{ required: [id] }, { required: [name] }]
ask:
  - list: tools
  - { call: plain, with: { nonce: "{{nonce}}" } }
  - call: odd
    with: { nonce: "{{nonce}}", id: 7 }
given:
  - request: tools/list
expect:
  - { check: schema-intact, with: { tool: odd } }
  - { check: arguments-intact, with: { tool: odd } }
