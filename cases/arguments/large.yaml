# yaml-language-server: $schema=../../schemas/case.schema.json
title: An argument of 200 KB
why: Tools that write files take whole documents as arguments. The spec leaves this open, so either answer is allowed.
advice: Offer a way to send a large document in parts.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/server/tools#calling-tools
  level: convention
needs: model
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
    with: { nonce: "{{nonce}}", text: "{{filler 200000}}" }
given:
  - request: tools/list
expect:
  - check: arguments-intact
    with: { tool: echo, measure: text }
