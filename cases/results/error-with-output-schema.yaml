# yaml-language-server: $schema=../../schemas/case.schema.json
title: An error from a tool that has an outputSchema
why: An error has no structured part, and a client that validates it all the same hides the real message.
advice: Set isError and put the message in a text block. An error needs no structuredContent.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/server/tools#error-handling
  level: should
tags: [http-too]
revisions: [2025-06-18, 2025-11-25, 2026-07-28]
server:
  tools:
    - name: echo
      outputSchema: { type: object, properties: { value: { type: string } }, required: [value] }
      reply:
        content:
          - { type: text, text: "{{marker.text}}" }
        isError: true
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}" }
given:
  - request: tools/list
expect:
  - reaches: text
rules:
  - level: should
    revisions: [2025-11-25, 2026-07-28]
    url: https://modelcontextprotocol.io/specification/2026-07-28/server/tools#error-handling
    says: Clients SHOULD provide tool execution errors to language models to enable self-correction.
    when:
      - { check: offered, with: { tool: echo } }
      - { request: tools/call, params: { name: echo } }
