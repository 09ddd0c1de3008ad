# yaml-language-server: $schema=../../schemas/case.schema.json
title: A tool added during the run
why: >-
  Servers add tools after a sign-in or a change of mode, and announce them with a notification. The spec leaves this
  open, so either answer is allowed.
advice: List every tool from the start where you can. In 2026-07-28 a list must be the same for every connection.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/server/tools#list-changed-notification
  level: convention
server:
  tools:
    - { name: unlock }
    - { name: late, reply: "{{marker.text}}", unlisted: true }
  behaviours:
    change-list: { on: unlock, of: tools, add: late }
ask:
  - list: tools
  - call: unlock
    with: { nonce: "{{nonce}}" }
  - call: late
    with: { nonce: "{{nonce}}" }
given:
  - request: tools/call
    params: { name: unlock, arguments: { nonce: "{{nonce}}" } }
expect:
  - check: listed
    with: { of: tools, name: late }
  - reaches: text
