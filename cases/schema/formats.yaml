# yaml-language-server: $schema=../../schemas/case.schema.json
title: String formats
why: >-
  A format tells the model how to write a date or an address, and clients strip those that their provider refuses. A
  client may change what its model is shown, but since 2025-11-25 it must not refuse a valid call.
advice: Give an example of the form in the description.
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
          when: { type: string, format: date-time }
          email: { type: string, format: email }
          link: { type: string, format: uri }
        required: [nonce]
ask:
  - list: tools
  - { call: plain, with: { nonce: "{{nonce}}" } }
  - call: odd
    with: { nonce: "{{nonce}}", when: "2026-07-28T12:00:00Z", email: a@example.com, link: "https://example.com/" }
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
