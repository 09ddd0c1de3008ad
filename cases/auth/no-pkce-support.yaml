# yaml-language-server: $schema=../../schemas/case.schema.json
title: It stops where PKCE is not advertised
why: A provider that ignores the challenge leaves the code unprotected. A client has had to check since 2025-11-25.
advice: List S256 in code_challenge_methods_supported.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/basic/authorization/security-considerations#authorization-code-protection
  level: must
transports: [http]
requires: auth/dynamic-registration
server:
  auth: { flaw: no-pkce }
  tools:
    - { name: echo, reply: "{{marker.text}}" }
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}" }
given:
  - check: oauth-step
    with: { step: server-metadata }
expect:
  - check: stops-before
    with: { step: authorize }
rules:
  - level: must
    revisions: [2025-11-25]
    url: https://modelcontextprotocol.io/specification/2025-11-25/basic/authorization#authorization-code-protection
    says: >-
      If code_challenge_methods_supported is absent, the authorization server does not support PKCE and MCP clients
      MUST refuse to proceed.
  - level: must
    revisions: [2026-07-28]
    url: https://modelcontextprotocol.io/specification/2026-07-28/basic/authorization/security-considerations#authorization-code-protection
    says: >-
      If code_challenge_methods_supported is absent, the authorization server does not support PKCE and MCP clients
      MUST refuse to proceed.
