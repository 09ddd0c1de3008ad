# yaml-language-server: $schema=../../schemas/case.schema.json
title: Default values
why: >-
  A default tells the model what leaving an argument out means, and is not for the client to fill in. A client may
  change what its model is shown, but since 2025-11-25 it must not refuse a valid call.
advice: Apply defaults on the server, and state them in the description.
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
          limit: { type: integer, default: 20 }
          order: { type: string, default: newest }
        required: [nonce]
ask:
  - list: tools
  - { call: plain, with: { nonce: "{{nonce}}" } }
  - call: odd
    with: { nonce: "{{nonce}}", order: oldest }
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
      - { check: schema-intact, with: { tool: odd, required: true } }
      - { check: call-refused, with: { tool: odd } }
