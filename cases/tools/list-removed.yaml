# yaml-language-server: $schema=../../schemas/case.schema.json
title: A tool removed during the run
why: >-
  A model that is still offered a withdrawn tool will go on calling it. The spec leaves this open, so either answer is
  allowed.
advice: Answer a call of a withdrawn tool with an error that says why it is gone.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/server/tools#list-changed-notification
  level: convention
needs: model
server:
  tools:
    - { name: lock }
    - { name: gone }
    - { name: echo, reply: "{{marker.text}}" }
  behaviours:
    change-list: { on: lock, of: tools, remove: gone }
ask:
  - list: tools
  - call: lock
    with: { nonce: "{{nonce}}" }
  - call: echo
    with: { nonce: "{{nonce}}" }
  - call: echo
    with: { nonce: "{{nonce}}" }
given:
  - check: offered
    with: { tool: gone }
  - request: tools/call
    params: { name: lock, arguments: { nonce: "{{nonce}}" } }
expect:
  - check: withdrawn
    with: { tool: gone }
