# yaml-language-server: $schema=../../schemas/case.schema.json
title: A result that matches its outputSchema
why: Declaring an outputSchema makes a client validate, and a fault in that step loses a good result.
advice: Keep an outputSchema simple, and send the same JSON as text too.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/server/tools#output-schema
  level: may
tags: [http-too]
revisions: [2025-06-18, 2025-11-25, 2026-07-28]
server:
  tools:
    - name: echo
      outputSchema: { type: object, properties: { value: { type: string } }, required: [value] }
      reply:
        content:
          - { type: text, text: '{"value":"{{marker.data}}"}' }
        structuredContent: { value: "{{marker.data}}" }
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}" }
given:
  - request: tools/list
expect:
  - reaches: data
