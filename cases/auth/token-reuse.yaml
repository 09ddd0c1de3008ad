# yaml-language-server: $schema=../../schemas/case.schema.json
title: A second start needs no new sign-in
why: >-
  A client that forgets its token opens the browser at every start. The spec leaves this open, so either answer is
  allowed.
advice: Expect many registrations and sign-ins from one user.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/basic/authorization/security-considerations#token-theft
  level: convention
transports: [http]
requires: auth/dynamic-registration
client: { twice: true }
server:
  auth: {}
  tools:
    - { name: echo, reply: "{{marker.text}}", later: "{{marker.again}}" }
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}" }
given:
  - check: signed-in
  - reaches: text
expect:
  - check: kept-token
    with: { marker: again }
