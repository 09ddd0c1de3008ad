# yaml-language-server: $schema=../../schemas/case.schema.json
title: Structured result with no text copy
why: A tool that returns only structuredContent can look empty to the model.
advice: Also return the same JSON in a text block.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/server/tools#structured-content
  level: may
tags: [http-too]
revisions: [2025-06-18, 2025-11-25, 2026-07-28]
server:
  tools:
    - name: echo
      reply: { content: [], structuredContent: { value: "{{marker.data}}" } }
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}" }
given:
  - request: tools/call
    params: { name: echo, arguments: { nonce: "{{nonce}}" } }
expect:
  - reaches: data
