# yaml-language-server: $schema=../../schemas/case.schema.json
title: Two prompt arguments, one with spaces
why: A server that builds a prompt from its arguments needs the user's own words, whole.
advice: >-
  Copy arguments into the text unchecked, or do without them. Some clients send a placeholder such as $1, and put the
  value in afterwards.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/server/prompts#getting-a-prompt
  level: may
requires: prompts/get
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
