# yaml-language-server: $schema=../../schemas/case.schema.json
title: A tool error reaches the model, marked as one
why: A model can correct itself only if it sees the message and knows that the call failed.
advice: Set isError, and begin the text with "Error:" too.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/server/tools#error-handling
  level: should
tags: [http-too]
server:
  tools:
    - name: echo
      reply:
        content:
          - { type: text, text: "{{marker.text}}" }
        isError: true
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}" }
given:
  - request: tools/call
    params: { name: echo, arguments: { nonce: "{{nonce}}" } }
expect:
  - reaches: text
  - check: marked-as-error
    with: { marker: text }
rules:
  - level: should
    revisions: [2025-11-25, 2026-07-28]
    url: https://modelcontextprotocol.io/specification/2026-07-28/server/tools#error-handling
    says: Clients SHOULD provide tool execution errors to language models to enable self-correction.
    steps: [1]
    when:
      - { check: offered, with: { tool: echo } }
