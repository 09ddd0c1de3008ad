# yaml-language-server: $schema=../../schemas/case.schema.json
title: A $ref into $defs
why: >-
  Pydantic and other generators write every nested type this way, and a client that drops $defs leaves a reference to
  nothing. The spec leaves this open, so either answer is allowed.
advice: Inline references when you publish a schema.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/basic#ref-resolution
  level: convention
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
