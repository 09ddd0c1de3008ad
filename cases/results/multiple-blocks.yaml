# yaml-language-server: $schema=../../schemas/case.schema.json
title: Three text blocks
why: >-
  A client that passes on only the first block loses the rest of a result. The spec leaves this open, so either answer
  is allowed.
advice: Join the text into one block.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/server/tools#tool-result
  level: convention
tags: [http-too]
server:
  tools:
    - name: echo
      reply:
        content:
          - { type: text, text: "{{marker.first}}" }
          - { type: text, text: "{{marker.second}}" }
          - { type: text, text: "{{marker.third}}" }
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}" }
given:
  - request: tools/call
    params: { name: echo, arguments: { nonce: "{{nonce}}" } }
expect:
  - reaches: first
  - reaches: second
  - reaches: third
