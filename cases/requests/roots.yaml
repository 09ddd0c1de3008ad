# yaml-language-server: $schema=../../schemas/case.schema.json
title: The server asks for roots
why: Roots tell a server which folders the user is working in.
advice: Take the folder as an argument or a setting. Roots are deprecated in 2026-07-28.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/client/roots#listing-roots
  level: may
tags: [http-too]
capability: roots
server:
  tools:
    - { name: echo, reply: "{{marker.text}}" }
  behaviours:
    ask-client:
      method: roots/list
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}" }
given:
  - request: tools/call
    params: { name: echo, arguments: { nonce: "{{nonce}}" } }
expect:
  - check: answered
  - check: names-a-root
  - reaches: text
