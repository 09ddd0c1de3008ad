# yaml-language-server: $schema=../../schemas/case.schema.json
title: A text result of up to 1 MB on one line
why: >-
  Clients cut a large result, or put it in a file that the model must then read. The limit is measured in characters
  of plain words on one line, so a client that counts tokens may take less of denser text. The spec leaves this open, so
  either answer is allowed.
advice: Page large results, and put what matters first.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/server/tools#tool-result
  level: convention
tags: [http-too]
server:
  tools:
    - name: echo
      reply: "{{long.text 1000000}}"
  behaviours:
    sized-result: true
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}" }
given:
  - request: tools/call
    params: { name: echo, arguments: { nonce: "{{nonce}}" } }
expect:
  - reaches: text
  - check: largest-whole
