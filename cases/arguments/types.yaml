# yaml-language-server: $schema=../../schemas/case.schema.json
title: Arguments keep their types
why: >-
  A number or an object sent as a string, or a string of digits sent as a number, fails a server's validation. The spec
  leaves this open, so either answer is allowed.
advice: Accept a number or an object that comes as a string too.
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
          number: { type: number }
          flag: { type: boolean }
          list: { type: array, items: { type: integer } }
          object: { type: object, properties: { key: { type: string } } }
          digits: { type: string }
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}", number: 1.5, flag: true, list: [1, 2], object: { key: value }, digits: "007" }
given:
  - request: tools/list
expect:
  - check: arguments-intact
    with: { tool: echo }
