# yaml-language-server: $schema=../../schemas/case.schema.json
title: A refresh token that works once
why: >-
  A public client's refresh token has to be rotated, so a client that keeps the old one is signed out at its second
  refresh.
advice: Rotate a public client's refresh token, and refuse one that has been used.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/basic/authorization#refresh-tokens
  level: may
transports: [http]
requires: auth/dynamic-registration
server:
  auth: { lifetime: 4, rotate: true }
  tools:
    - { name: first, reply: "{{marker.first}}" }
    - { name: second, reply: "{{marker.second}}" }
    - { name: echo, reply: "{{marker.text}}" }
ask:
  - list: tools
  - call: first
    with: { nonce: "{{nonce}}" }
  - call: second
    with: { nonce: "{{nonce}}" }
  - call: echo
    with: { nonce: "{{nonce}}" }
given:
  - check: oauth-step
    with: { step: token }
expect:
  - check: refreshed
    with: { marker: text }
