# yaml-language-server: $schema=../../schemas/case.schema.json
title: The server asks for a completion with tools
why: It lets a server run an agent loop on the client's model.
advice: Check for sampling.tools before you send tools, and have a way to work without it.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/client/sampling#tools-in-sampling
  level: may
tags: [http-too]
revisions: [2025-11-25, 2026-07-28]
capability: sampling.tools
requires: requests/sampling
server:
  tools:
    - { name: echo, reply: "{{marker.text}}" }
  behaviours:
    ask-client:
      method: sampling/createMessage
      params:
        maxTokens: 50
        messages: [{ role: user, content: { type: text, text: Say a word. } }]
        tools: [{ name: weather, description: Gives the weather., inputSchema: { type: object, properties: {} } }]
        toolChoice: { mode: auto }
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
