# yaml-language-server: $schema=../../schemas/case.schema.json
title: The scope comes from the metadata
why: Where the 401 names none, a client should ask for all that the server lists. This dates from 2025-11-25.
advice: List only the scopes that basic use needs, and grant those to a request that names none.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/basic/authorization#scope-selection-strategy
  level: should
transports: [http]
requires: auth/dynamic-registration
server:
  auth: { supportedScopes: ["lab:read", "lab:list"] }
  tools:
    - { name: echo, reply: "{{marker.text}}" }
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}" }
expect:
  - check: asks-for-scopes
    with: { scopes: ["lab:read", "lab:list"] }
  - check: signed-in
  - reaches: text
rules:
  - level: should
    revisions: [2025-11-25, 2026-07-28]
    url: https://modelcontextprotocol.io/specification/2026-07-28/basic/authorization#scope-selection-strategy
    says: >-
      During the initial authorization handshake, MCP clients SHOULD follow this priority order for scope selection: …
      If scope is not available, use all scopes defined in scopes_supported from the Protected Resource Metadata
      document, omitting the scope parameter if scopes_supported is undefined.
    steps: [1]
    when:
      - check: attempts
        with: { step: authorize }
