# yaml-language-server: $schema=../../schemas/case.schema.json
title: No scope is made up
why: Where the server names none, a scope of the client's own may be refused. This dates from 2025-11-25.
advice: Name your scopes in the challenge, and never grant one that you do not know.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/basic/authorization#scope-selection-strategy
  level: should
transports: [http]
requires: auth/dynamic-registration
server:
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
  - check: asks-for-scopes
    with: { scopes: [] }
rules:
  - level: should
    revisions: [2025-11-25, 2026-07-28]
    url: https://modelcontextprotocol.io/specification/2026-07-28/basic/authorization#scope-selection-strategy
    says: >-
      During the initial authorization handshake, MCP clients SHOULD follow this priority order for scope selection: …
      If scope is not available, use all scopes defined in scopes_supported from the Protected Resource Metadata
      document, omitting the scope parameter if scopes_supported is undefined.
