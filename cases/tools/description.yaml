# yaml-language-server: $schema=../../schemas/case.schema.json
title: The description reaches the model
why: >-
  The description is all that tells a model when to use a tool. The spec leaves this open, so either answer is
  allowed.
advice: Give the tool a name that makes sense without its description.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/server/tools#tool
  level: convention
needs: model
server:
  tools:
    - name: echo
      description: "A test tool whose description ends in {{marker.description}}"
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}" }
given:
  - request: tools/list
expect:
  - reaches: description
