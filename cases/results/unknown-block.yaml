# yaml-language-server: $schema=../../schemas/case.schema.json
title: Text beside a block of an unknown type
why: >-
  Revisions add kinds of content, and a strict client loses the whole result to one that it does not know. The spec
  leaves this open, so either answer is allowed.
advice: Send only the kinds of block that the client's revision defines, and put what matters in text.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/server/tools#tool-result
  level: convention
tags: [http-too]
server:
  tools:
    - name: echo
      reply:
        content:
          - { type: hologram, data: none }
          - { type: text, text: "{{marker.text}}" }
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}" }
given:
  - request: tools/call
    params: { name: echo, arguments: { nonce: "{{nonce}}" } }
expect:
  - reaches: text
