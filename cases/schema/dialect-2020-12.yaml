# yaml-language-server: $schema=../../schemas/case.schema.json
title: A schema that names 2020-12
why: >-
  Clients must understand this dialect, yet one whose validator knows only draft 7 trips on its $schema or its newer
  keywords. A client may change what its model is shown, but since 2025-11-25 it must not refuse a valid call.
advice: >-
  Name 2020-12 in $schema, since some clients take a schema without it for draft 7. State a rule between arguments in
  the description too, and check it yourself.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/basic#schema-dialect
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
          card: { type: string }
          expiry: { type: string }
        required: [nonce]
        $schema: "https://json-schema.org/draft/2020-12/schema"
        dependentRequired: { card: [expiry] }
        unevaluatedProperties: false
ask:
  - list: tools
  - { call: plain, with: { nonce: "{{nonce}}" } }
  - call: odd
    with: { nonce: "{{nonce}}", card: "4242", expiry: 12/30 }
given:
  - request: tools/list
expect:
  - { check: schema-intact, with: { tool: odd } }
  - { check: arguments-intact, with: { tool: odd } }
rules:
  - level: must
    revisions: [2025-11-25, 2026-07-28]
    url: https://modelcontextprotocol.io/specification/2026-07-28/basic#schema-dialect
    says: Implementations MUST support at least 2020-12 and SHOULD document which additional dialects they support
    steps: [2]
    when:
      - { request: tools/call, params: { name: plain } }
      - { check: schema-intact, with: { tool: odd } }
      - { check: call-refused, with: { tool: odd } }
