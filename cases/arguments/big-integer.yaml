# yaml-language-server: $schema=../../schemas/case.schema.json
title: An integer above 2^53 keeps its digits
why: >-
  A client that reads numbers as doubles rounds a 64-bit id, and the server then acts on another record. The spec
  leaves this open, so either answer is allowed.
advice: Take large ids as strings.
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
          id: { type: integer }
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}", id: "{{integer 9007199254740993}}" }
given:
  - request: tools/list
expect:
  - check: arguments-intact
    with: { tool: echo }
