# yaml-language-server: $schema=../../schemas/case.schema.json
title: 0, false, "" and null arrive
why: >-
  A client that tidies away empty values turns "set it to zero" into "leave it alone". The spec leaves this open, so
  either answer is allowed.
advice: Do not let a missing argument mean something dangerously different from an empty one.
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
          zero: { type: integer }
          flag: { type: boolean }
          empty: { type: string }
          nothing: { type: [string, "null"] }
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}", zero: 0, flag: false, empty: "", nothing: null }
given:
  - request: tools/list
expect:
  - check: arguments-intact
    with: { tool: echo }
