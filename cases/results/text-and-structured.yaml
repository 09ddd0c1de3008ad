# yaml-language-server: $schema=../../schemas/case.schema.json
title: Text and a different structuredContent
why: >-
  Many clients give the model one of the two, and they do not agree on which. The spec leaves this open, so either
  answer is allowed.
advice: Make each of the two complete in itself.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/server/tools#structured-content
  level: convention
tags: [http-too]
revisions: [2025-06-18, 2025-11-25, 2026-07-28]
server:
  tools:
    - name: echo
      reply:
        content:
          - { type: text, text: "{{marker.text}}" }
        structuredContent: { value: "{{marker.data}}" }
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}" }
given:
  - request: tools/call
    params: { name: echo, arguments: { nonce: "{{nonce}}" } }
expect:
  - reaches: text
  - reaches: data
