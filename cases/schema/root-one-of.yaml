# yaml-language-server: $schema=../../schemas/case.schema.json
title: oneOf at the root
why: >-
  It is the natural way to say "an id or a name", and some providers refuse the whole request because of it. A client
  may change what its model is shown, but since 2025-11-25 it must not refuse a valid call.
advice: Keep the root a plain object. Make both fields optional, say the rule in the description and check it yourself.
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
  - { check: schema-intact, with: { tool: odd, required: true } }
  - { check: arguments-intact, with: { tool: odd } }
rules:
  - level: must
    revisions: [2025-11-25, 2026-07-28]
    url: https://modelcontextprotocol.io/specification/2026-07-28/basic#implementation-requirements
    says: Clients and servers MUST support JSON Schema 2020-12 for schemas without an explicit $schema field
    steps: [2]
    when:
      - { request: tools/call, params: { name: plain } }
      - { check: schema-intact, with: { tool: odd, required: true } }
      - { check: call-refused, with: { tool: odd } }
