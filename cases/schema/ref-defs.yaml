# yaml-language-server: $schema=../../schemas/case.schema.json
title: A $ref into $defs
why: >-
  Pydantic and other generators write every nested type this way, and a client that drops $defs leaves a reference to
  nothing. A client may change what its model is shown, but since 2025-11-25 it must not refuse a valid call.
advice: Inline references when you publish a schema.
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
          home: { $ref: "#/$defs/address" }
          work: { $ref: "#/$defs/address" }
        required: [nonce]
        $defs:
          address: { type: object, properties: { city: { type: string } }, required: [city] }
ask:
  - list: tools
  - { call: plain, with: { nonce: "{{nonce}}" } }
  - call: odd
    with: { nonce: "{{nonce}}", home: { city: Oslo }, work: { city: Lima } }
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
