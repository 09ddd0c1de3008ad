# yaml-language-server: $schema=../../schemas/case.schema.json
title: An optional prompt argument left out
why: A server can apply its default only if the client leaves the argument out.
advice: Write the text so that it makes sense with the argument empty, and do not refuse a value such as $2.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/server/prompts#prompt
  level: may
requires: prompts/get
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
  - check: prompt-arguments-intact
    with: { prompt: greet }
  - reaches: text
