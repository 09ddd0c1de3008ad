# yaml-language-server: $schema=../../schemas/case.schema.json
title: An error from a tool that has an outputSchema
why: An error has no structured part, and a client that validates it all the same hides the real message.
advice: Leave outputSchema off a tool whose error messages the model has to see.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/server/tools#error-handling
  level: should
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
