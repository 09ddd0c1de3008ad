# yaml-language-server: $schema=../../schemas/case.schema.json
title: The token is on every request
why: A stream or a DELETE without it is refused, and a token in the query ends up in logs.
advice: Check the token on every request, and never take the session id in its place.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/basic/authorization#access-token-usage
  level: must
transports: [http]
requires: auth/dynamic-registration
server:
  speaks: [2024-11-05, 2025-03-26, 2025-06-18, 2025-11-25]
  auth: {}
  tools:
    - { name: echo, reply: "{{marker.text}}" }
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}" }
given:
  - check: signed-in
  - reaches: text
expect:
  - check: bearer-everywhere
rules:
  - level: must
    revisions: [2025-03-26, 2025-06-18, 2025-11-25]
    url: https://modelcontextprotocol.io/specification/2025-11-25/basic/authorization#token-requirements
    says: >-
      Note that authorization MUST be included in every HTTP request from client to server, even if they are part of
      the same logical session.
