# yaml-language-server: $schema=../../schemas/case.schema.json
title: A schema that refers to itself
why: >-
  Trees and filters are recursive, and a client that inlines references has to stop somewhere. A client may change what
  its model is shown, but since 2025-11-25 it must not refuse a valid call.
advice: Unroll the schema to the depth that you need, or take the structure as a JSON string.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/basic#ref-resolution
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
          tree: { $ref: "#/$defs/node" }
        required: [nonce]
        $defs:
          node:
            type: object
            properties: { name: { type: string }, children: { type: array, items: { $ref: "#/$defs/node" } } }
ask:
  - list: tools
  - { call: plain, with: { nonce: "{{nonce}}" } }
  - call: odd
    with: { nonce: "{{nonce}}", tree: { name: a, children: [{ name: b, children: [{ name: c }] }] } }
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
