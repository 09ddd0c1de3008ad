# yaml-language-server: $schema=../../schemas/case.schema.json
title: An optional prompt argument left out
why: Some clients refuse to get a prompt until every argument has a value.
advice: Treat an empty string as "not given", and put optional arguments last.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/server/prompts#prompt
  level: may
server:
  tools:
    - { name: echo }
  prompts:
    - name: greet
      arguments: [{ name: nonce, required: true }, { name: tone, required: false }]
      reply: "{{marker.text}}"
ask:
  - list: prompts
  - prompt: greet
    with: { nonce: "{{nonce}}" }
expect:
  - request: prompts/get
    params: { name: greet, arguments: { nonce: "{{nonce}}" } }
  - reaches: text
