# yaml-language-server: $schema=../../schemas/case.schema.json
title: The scope comes from the 401
why: >-
  The challenge names what is needed now, which may be less than all that the server has. This dates from 2025-11-25.
advice: Name the least scope in the challenge, and grant that same scope to a request that names none.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/basic/authorization#scope-selection-strategy
  level: should
transports: [http]
requires: auth/dynamic-registration
server:
  auth: { challengeScopes: ["lab:read"], supportedScopes: ["lab:read", "lab:admin"] }
  tools:
    - { name: echo, reply: "{{marker.text}}" }
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}" }
expect:
  - check: asks-for-scopes
    with: { scopes: ["lab:read"] }
  - check: signed-in
  - reaches: text
rules:
  - level: should
    revisions: [2025-11-25, 2026-07-28]
    url: https://modelcontextprotocol.io/specification/2026-07-28/basic/authorization#scope-selection-strategy
    says: >-
      During the initial authorization handshake, MCP clients SHOULD follow this priority order for scope selection: …
      Use scope parameter from the initial WWW-Authenticate header in the 401 response, if provided
    steps: [1]
    when:
      - check: attempts
        with: { step: authorize }
