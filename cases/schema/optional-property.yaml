# yaml-language-server: $schema=../../schemas/case.schema.json
title: An optional property stays optional
why: >-
  A client that asks its provider for strict output makes every property required, so the model invents values. A
  client may change what its model is shown, but since 2025-11-25 it must not refuse a valid call.
advice: Treat null as "not given", and say in the description which arguments may be left out.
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
