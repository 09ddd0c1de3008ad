# yaml-language-server: $schema=../../schemas/case.schema.json
title: true as a schema
why: >-
  Generators write true for "any value", and a parser that expects an object there can refuse the whole list. A client
  may change what its model is shown, but since 2026-07-28 it must not refuse a valid call.
advice: Give every property one type, and take a value of any shape as a JSON string.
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
          anything: true
        required: [nonce]
ask:
  - list: tools
  - { call: plain, with: { nonce: "{{nonce}}" } }
  - call: odd
    with: { nonce: "{{nonce}}", anything: { a: 1 } }
given:
  - request: tools/list
expect:
  - { check: schema-intact, with: { tool: odd } }
  - { check: arguments-intact, with: { tool: odd } }
# Before 2026-07-28, MCP's own schema wants an object for each property.
rules:
  - level: must
    revisions: [2026-07-28]
    url: https://modelcontextprotocol.io/specification/2026-07-28/basic#implementation-requirements
    says: Clients and servers MUST support JSON Schema 2020-12 for schemas without an explicit $schema field
    steps: [2]
    when:
      - { request: tools/call, params: { name: plain } }
      - { check: schema-intact, with: { tool: odd } }
      - { check: call-refused, with: { tool: odd } }
