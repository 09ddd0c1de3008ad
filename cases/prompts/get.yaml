# yaml-language-server: $schema=../../schemas/case.schema.json
title: Get a prompt
why: A prompt is of no use in a client that gives its user no way to pick one.
advice: Do not make a prompt the only way to reach a feature. Offer a tool as well.
spec: { url: "https://modelcontextprotocol.io/specification/2026-07-28/server/prompts#getting-a-prompt", level: may }
tags: [each-transport]
server:
  tools:
    - { name: echo, reply: "{{marker.tool}}" }
  prompts:
    - { name: greet, arguments: [], reply: "{{marker.prompt}}" }
  resources:
    - { name: note, uri: "lab://note/{{nonce}}", reply: "{{marker.resource}}" }
ask:
  - list: prompts
  - prompt: greet
    with: {}
expect:
  - request: prompts/list
  - request: prompts/get
    params: { name: greet }
  - reaches: prompt
