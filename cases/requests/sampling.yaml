# yaml-language-server: $schema=../../schemas/case.schema.json
title: The server asks for a completion
why: Sampling lets a server use the client's model with no key of its own.
advice: Have a way to work without it. Sampling is deprecated in 2026-07-28.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/client/sampling#creating-messages
  level: may
tags: [http-too]
capability: sampling
server:
  tools:
    - { name: echo, reply: "{{marker.text}}" }
  behaviours:
    ask-client:
      method: sampling/createMessage
      params:
        maxTokens: 50
        messages: [{ role: user, content: { type: text, text: Say a word. } }]
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}" }
given:
  - request: tools/call
    params: { name: echo, arguments: { nonce: "{{nonce}}" } }
expect:
  - check: answered
    with: { result: { role: assistant } }
  - reaches: text
