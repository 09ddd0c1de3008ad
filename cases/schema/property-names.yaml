# yaml-language-server: $schema=../../schemas/case.schema.json
title: Properties named $filter, a.b and type
why: >-
  Such names come from real APIs. They look like keywords or paths to a converter, and some providers refuse them. A
  client may change what its model is shown, but since 2025-11-25 it must not refuse a valid call.
advice: Use only letters, digits and underscores in property names.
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
          $filter: { type: string }
          a.b: { type: string }
          type: { type: string }
        required: [nonce]
ask:
  - list: tools
  - { call: plain, with: { nonce: "{{nonce}}" } }
  - call: odd
    with: { nonce: "{{nonce}}", $filter: x, a.b: y, type: z }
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
