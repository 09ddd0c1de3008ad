# yaml-language-server: $schema=../../schemas/case.schema.json
title: Two prompt arguments, one with spaces
why: A client that splits its command at spaces gives the server only the first word.
advice: Give a prompt one argument, or arguments that need no spaces.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/server/prompts#getting-a-prompt
  level: may
server:
  tools:
    - { name: echo }
  prompts:
    - name: greet
      arguments: [{ name: nonce, required: true }, { name: topic, required: true }]
      reply: "{{marker.text}}"
ask:
  - list: prompts
  - prompt: greet
    with: { nonce: "{{nonce}}", topic: three plain words }
expect:
  - request: prompts/get
    params: { name: greet, arguments: { nonce: "{{nonce}}", topic: three plain words } }
  - reaches: text
