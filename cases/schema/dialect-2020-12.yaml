# yaml-language-server: $schema=../../schemas/case.schema.json
title: A schema that names 2020-12
why: >-
  Clients must understand this dialect, yet one whose validator knows only draft 7 trips on its $schema or its newer
  keywords. The spec leaves this open, so either answer is allowed.
advice: >-
  Leave $schema out: 2020-12 is the default.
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
          card: { type: string }
          expiry: { type: string }
        required: [nonce]
        $schema: "https://json-schema.org/draft/2020-12/schema"
        dependentRequired: { card: [expiry] }
        unevaluatedProperties: false
ask:
  - list: tools
  - { call: plain, with: { nonce: "{{nonce}}" } }
  - call: odd
    with: { nonce: "{{nonce}}", card: "4242", expiry: 12/30 }
given:
  - request: tools/list
expect:
  - { check: schema-intact, with: { tool: odd } }
  - { check: arguments-intact, with: { tool: odd } }
