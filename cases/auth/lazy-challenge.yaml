# yaml-language-server: $schema=../../schemas/case.schema.json
title: A 401 that comes only on the call
why: >-
  A server may list its tools to anyone, and ask for a sign-in when one is used. The spec leaves this open, so either
  answer is allowed.
advice: Challenge the first request.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/basic/authorization#error-handling
  level: convention
transports: [http]
requires: auth/dynamic-registration
server:
  auth: { lazy: true }
  tools:
    - { name: echo, reply: "{{marker.text}}" }
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}" }
given:
  - check: challenged
    with: { status: 401 }
expect:
  - check: signed-in
  - reaches: text
