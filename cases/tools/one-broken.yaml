# yaml-language-server: $schema=../../schemas/case.schema.json
title: A good tool beside broken ones
why: >-
  A client that validates the list as a whole loses every tool of a server to one bad schema. The spec leaves this
  open, so either answer is allowed.
advice: >-
  Validate every inputSchema and outputSchema in your own tests. Each needs type: object at its root.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/server/tools#tool
  level: convention
server:
  tools:
    - name: bad_input
      inputSchema: { properties: { count: { type: whole-number } } }
    - name: bad_output
      outputSchema: { type: object, properties: { item: { $ref: "#/$defs/missing" } } }
    - { name: echo, reply: "{{marker.text}}" }
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}" }
given:
  - request: tools/list
expect:
  - reaches: text
