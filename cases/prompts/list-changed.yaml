# yaml-language-server: $schema=../../schemas/case.schema.json
title: A prompt added during the run
why: >-
  A client that lists prompts only when it connects never shows one that comes later. The spec leaves this open, so
  either answer is allowed.
advice: List every prompt from the start where you can. In 2026-07-28 a list must be the same for every connection.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/server/prompts#list-changed-notification
  level: convention
requires: prompts/get
server:
  tools:
    - { name: unlock }
  prompts:
    - { name: greet }
    - { name: late, unlisted: true }
  behaviours:
    change-list: { on: unlock, of: prompts, add: late }
ask:
  - list: tools
  - list: prompts
  - call: unlock
    with: { nonce: "{{nonce}}" }
  - list: prompts
given:
  - request: tools/call
    params: { name: unlock, arguments: { nonce: "{{nonce}}" } }
expect:
  - check: listed
    with: { of: prompts, name: late }
