# yaml-language-server: $schema=../../schemas/case.schema.json
title: The server's instructions reach the model
why: Instructions are where a server says how its tools work together, and many clients never pass them on.
advice: Repeat what is essential in the descriptions of the tools.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/server/discover#discoverresult
  level: may
needs: model
server:
  instructions: "Use the tools with care. {{marker.instructions}}"
  tools:
    - { name: echo, reply: "{{marker.text}}" }
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}" }
expect:
  - reaches: instructions
