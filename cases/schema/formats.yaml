# yaml-language-server: $schema=../../schemas/case.schema.json
title: String formats
why: >-
  A format tells the model how to write a date or an address, and clients strip those that their provider refuses. The
  spec leaves this open, so either answer is allowed.
advice: Give an example of the form in the description.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/basic#json-schema-usage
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
