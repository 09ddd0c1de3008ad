# yaml-language-server: $schema=../../schemas/case.schema.json
title: A server with 300 tools
why: >-
  Clients and providers cap the number of tools, and those past the cap vanish. The spec leaves this open, so either
  answer is allowed.
advice: Keep to a few dozen tools, and list those that matter first.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/server/tools#listing-tools
  level: convention
needs: model
server:
  tools:
    - { name: first, reply: "{{marker.first}}" }
    - { name: last, reply: "{{marker.last}}" }
  behaviours:
    pad-tools: { to: 300 }
ask:
  - list: tools
  - call: first
    with: { nonce: "{{nonce}}" }
  - call: last
    with: { nonce: "{{nonce}}" }
given:
  - request: tools/list
expect:
  - check: all-offered
    with: { count: 300 }
  - reaches: first
  - reaches: last
