# yaml-language-server: $schema=../../schemas/case.schema.json
title: Minimum, length and pattern
why: >-
  A model that cannot see a limit will break it. A client may change what its model is shown, but since 2025-11-25 it
  must not refuse a valid call.
advice: Repeat limits in the description, and check them on the server.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/basic#json-schema-usage
  level: must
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
          count: { type: integer, minimum: 1, maximum: 10 }
          code: { type: string, minLength: 2, maxLength: 8, pattern: "^[A-Z]+$" }
          tags: { type: array, items: { type: string }, minItems: 1, maxItems: 3 }
        required: [nonce]
ask:
  - list: tools
  - { call: plain, with: { nonce: "{{nonce}}" } }
  - call: odd
    with: { nonce: "{{nonce}}", count: 5, code: ABC, tags: [a] }
given:
  - request: tools/list
expect:
  - { check: schema-intact, with: { tool: odd } }
  - { check: arguments-intact, with: { tool: odd } }
rules:
  - level: must
    revisions: [2025-11-25, 2026-07-28]
    url: https://modelcontextprotocol.io/specification/2026-07-28/basic#implementation-requirements
    says: Clients and servers MUST support JSON Schema 2020-12 for schemas without an explicit $schema field
    steps: [2]
    when:
      - { request: tools/call, params: { name: plain } }
      - { check: schema-intact, with: { tool: odd } }
      - { check: call-refused, with: { tool: odd } }
