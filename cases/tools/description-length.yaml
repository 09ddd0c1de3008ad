# yaml-language-server: $schema=../../schemas/case.schema.json
title: A description of 20,000 characters
why: >-
  Clients cut long descriptions, and whatever was at the end is lost. The spec leaves this open, so either answer is
  allowed.
advice: Say what matters in the first few sentences, and keep reference text in a resource or another tool.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/server/tools#tool
  level: convention
needs: model
server:
  tools:
    - name: echo
      description: "{{long.description 20000}}"
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}" }
given:
  - request: tools/list
expect:
  - reaches: description
  - check: whole
    with: { marker: description, measure: description }
