# yaml-language-server: $schema=../../schemas/case.schema.json
title: Call a tool
why: Tools are how most servers do their work, and every other tool case rests on this one.
advice: Return a text block. It is the form of result that the most clients pass on.
spec: { url: "https://modelcontextprotocol.io/specification/2026-07-28/server/tools#calling-tools", level: may }
tags: [each-transport]
server:
  tools:
    - { name: echo, reply: "{{marker.tool}}" }
  prompts:
    - { name: greet, reply: "{{marker.prompt}}" }
  resources:
    - { name: note, uri: "lab://note/{{nonce}}", reply: "{{marker.resource}}" }
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}" }
expect:
  - request: tools/list
  - request: tools/call
    params: { name: echo, arguments: { nonce: "{{nonce}}" } }
  - reaches: tool
