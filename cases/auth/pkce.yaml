# yaml-language-server: $schema=../../schemas/case.schema.json
title: PKCE with S256
why: Without it, whoever sees the code can redeem it.
advice: Require S256, and say so in the metadata.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/basic/authorization/security-considerations#authorization-code-protection
  level: must
transports: [http]
server:
  auth: {}
  tools:
    - { name: echo, reply: "{{marker.text}}" }
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}" }
expect:
  - check: oauth-step
    with: { step: authorize, params: { code_challenge_method: S256 } }
  - check: oauth-step
    with: { step: token, having: [code_verifier] }
  - check: signed-in
  - reaches: text
rules:
  - level: must
    revisions: [2025-03-26]
    url: https://modelcontextprotocol.io/specification/2025-03-26/basic/authorization#implementation-requirements
    says: PKCE is REQUIRED for all clients
    steps: [1]
    when:
      - check: never-sends
        with: { step: authorize, name: code_challenge_method, value: S256 }
  - level: must
    revisions: [2025-06-18]
    url: https://modelcontextprotocol.io/specification/2025-06-18/basic/authorization#authorization-code-protection
    says: To mitigate this, MCP clients MUST implement PKCE according to OAuth 2.1 Section 7.5.2.
    steps: [1]
    when:
      - check: never-sends
        with: { step: authorize, name: code_challenge_method, value: S256 }
  - level: must
    revisions: [2025-11-25]
    url: https://modelcontextprotocol.io/specification/2025-11-25/basic/authorization#authorization-code-protection
    says: >-
      MCP clients MUST use the S256 code challenge method when technically capable, as required by OAuth 2.1 Section
      4.1.1.
    steps: [1]
    when:
      - check: never-sends
        with: { step: authorize, name: code_challenge_method, value: S256 }
  - level: must
    revisions: [2026-07-28]
    url: https://modelcontextprotocol.io/specification/2026-07-28/basic/authorization/security-considerations#authorization-code-protection
    says: >-
      MCP clients MUST use the S256 code challenge method when technically capable, as required by OAuth 2.1 Section
      4.1.1.
    steps: [1]
    when:
      - check: never-sends
        with: { step: authorize, name: code_challenge_method, value: S256 }
  - level: must
    revisions: [2025-03-26]
    url: https://modelcontextprotocol.io/specification/2025-03-26/basic/authorization#implementation-requirements
    says: PKCE is REQUIRED for all clients
    steps: [2]
    when:
      - check: never-sends
        with: { step: token, name: code_verifier }
  - level: must
    revisions: [2025-06-18]
    url: https://modelcontextprotocol.io/specification/2025-06-18/basic/authorization#authorization-code-protection
    says: To mitigate this, MCP clients MUST implement PKCE according to OAuth 2.1 Section 7.5.2.
    steps: [2]
    when:
      - check: never-sends
        with: { step: token, name: code_verifier }
  - level: must
    revisions: [2025-11-25]
    url: https://modelcontextprotocol.io/specification/2025-11-25/basic/authorization#authorization-code-protection
    says: >-
      To mitigate this, MCP clients MUST implement PKCE according to OAuth 2.1 Section 7.5.2 and MUST verify PKCE
      support before proceeding with authorization.
    steps: [2]
    when:
      - check: never-sends
        with: { step: token, name: code_verifier }
  - level: must
    revisions: [2026-07-28]
    url: https://modelcontextprotocol.io/specification/2026-07-28/basic/authorization/security-considerations#authorization-code-protection
    says: >-
      To mitigate this, MCP clients MUST implement PKCE according to OAuth 2.1 Section 7.5.2 and MUST verify PKCE
      support before proceeding with authorization.
    steps: [2]
    when:
      - check: never-sends
        with: { step: token, name: code_verifier }
