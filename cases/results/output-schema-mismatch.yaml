# yaml-language-server: $schema=../../schemas/case.schema.json
title: A result that breaks its outputSchema is refused or flagged
why: A client that does not validate hands the model data in a shape that it was told not to expect.
advice: Validate your own output. Some clients discard a result that does not match, and others pass it on.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/server/tools#output-schema
  level: should
tags: [http-too]
revisions: [2025-06-18, 2025-11-25, 2026-07-28]
requires: results/output-schema
server:
  tools:
    - { name: plain, reply: "{{marker.plain}}" }
    - name: echo
      outputSchema: { type: object, properties: { value: { type: string } }, required: [value] }
      reply:
        content:
          - { type: text, text: '{"other":"{{marker.data}}"}' }
        structuredContent: { other: "{{marker.data}}" }
ask:
  - list: tools
  - call: plain
    with: { nonce: "{{nonce}}" }
  - call: echo
    with: { nonce: "{{nonce}}" }
given:
  - reaches: plain
expect:
  - check: refused-or-flagged
    with: { marker: data }
rules:
  - level: should
    revisions: [2025-06-18, 2025-11-25, 2026-07-28]
    url: https://modelcontextprotocol.io/specification/2026-07-28/server/tools#output-schema
    says: Clients SHOULD validate structured results against this schema.
    when:
      - { request: tools/call, params: { name: echo } }
