# yaml-language-server: $schema=../../schemas/case.schema.json
title: Unicode in arguments
why: >-
  Accents, CJK and emoji are lost to a wrong encoding or changed by normalisation. The spec leaves this open, so
  either answer is allowed.
advice: Read your input as UTF-8, and compare names in one normal form.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/server/tools#calling-tools
  level: convention
server:
  tools:
    - name: echo
      inputSchema:
        type: object
        properties:
          nonce: { type: string }
          text: { type: string }
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}", text: "café cafe\u0301 日本語 😀 \u2028 \"quoted\" \\ end" }
given:
  - request: tools/list
expect:
  - check: arguments-intact
    with: { tool: echo }
