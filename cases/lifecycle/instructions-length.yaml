# yaml-language-server: $schema=../../schemas/case.schema.json
title: Instructions of 20,000 characters
why: >-
  Clients cut long instructions, and whatever was at the end is lost. The spec leaves this open, so either answer is
  allowed.
advice: Keep instructions to a few paragraphs, with what matters first.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/server/discover#discoverresult
  level: convention
needs: model
requires: lifecycle/instructions
server:
  instructions: "{{long.instructions 20000}}"
  tools:
    - { name: echo, reply: "{{marker.text}}" }
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}" }
expect:
  - reaches: instructions
  - check: whole
    with: { marker: instructions, measure: instructions }
