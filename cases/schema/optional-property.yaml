# yaml-language-server: $schema=../../schemas/case.schema.json
title: An optional property stays optional
why: >-
  A client that asks its provider for strict output makes every property required, so the model invents values. The
  spec leaves this open, so either answer is allowed.
advice: Treat null and an empty string as "not given".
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
          needed: { type: string }
          optional: { type: string }
        required: [nonce, needed]
ask:
  - list: tools
  - { call: plain, with: { nonce: "{{nonce}}" } }
  - call: odd
    with: { nonce: "{{nonce}}", needed: here }
given:
  - request: tools/list
expect:
  - { check: schema-intact, with: { tool: odd } }
  - { check: arguments-intact, with: { tool: odd } }
