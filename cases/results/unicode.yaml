# yaml-language-server: $schema=../../schemas/case.schema.json
title: Unicode in results
why: >-
  Accents, CJK, emoji and U+2028 are changed by a wrong encoding, or split a line in a careless reader. The spec
  leaves this open, so either answer is allowed.
advice: Write UTF-8 with composed accents (NFC). Escape a text whose exact code points matter.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/server/tools#text-content
  level: convention
tags: [http-too]
server:
  tools:
    - name: echo
      reply: "{{marker.text}} café cafe\u0301 日本語 😀 \u2028 end"
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}" }
given:
  - request: tools/call
    params: { name: echo, arguments: { nonce: "{{nonce}}" } }
expect:
  - reaches: text
  - check: whole
    with: { marker: text }
