# yaml-language-server: $schema=../../schemas/case.schema.json
title: An expired token is refreshed
why: Otherwise the user has to sign in again each time a token runs out.
advice: Issue refresh tokens, and answer an expired token with 401.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/basic/authorization#refresh-tokens
  level: may
transports: [http]
requires: auth/dynamic-registration
server:
  auth: { lifetime: 4 }
  tools:
    - { name: first, reply: "{{marker.first}}" }
    - { name: echo, reply: "{{marker.text}}" }
ask:
  - list: tools
  - call: first
    with: { nonce: "{{nonce}}" }
  - call: echo
    with: { nonce: "{{nonce}}" }
given:
  - check: oauth-step
    with: { step: token }
expect:
  - check: refreshed
    with: { marker: text }
