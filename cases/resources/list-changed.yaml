# yaml-language-server: $schema=../../schemas/case.schema.json
title: A resource added during the run
why: >-
  A client that lists resources only when it connects never shows one that comes later. The spec leaves this open, so
  either answer is allowed.
advice: List every resource from the start where you can. In 2026-07-28 a list must be the same for every connection.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/server/resources#list-changed-notification
  level: convention
requires: resources/read
server:
  tools:
    - { name: unlock }
  resources:
    - { name: note, uri: "lab://note" }
    - { name: late, uri: "lab://late", unlisted: true }
  behaviours:
    change-list: { on: unlock, of: resources, add: late }
ask:
  - list: tools
  - list: resources
  - call: unlock
    with: { nonce: "{{nonce}}" }
  - list: resources
given:
  - request: tools/call
    params: { name: unlock, arguments: { nonce: "{{nonce}}" } }
expect:
  - check: listed
    with: { of: resources, name: late }
