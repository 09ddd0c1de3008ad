# yaml-language-server: $schema=../../schemas/case.schema.json
title: The authorization request has a state
why: It ties the callback to the request, and some providers refuse a request without one.
advice: Return the state exactly as it came, and require PKCE as well.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/basic/authorization/security-considerations#open-redirection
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
  - check: oauth-step
    with: { step: authorize, having: [state] }
rules:
  - level: should
    revisions: [2025-06-18, 2025-11-25]
    url: https://modelcontextprotocol.io/specification/2025-11-25/basic/authorization#open-redirection
    says: >-
      MCP clients SHOULD use and verify state parameters in the authorization code flow and discard any results that
      do not include or have a mismatch with the original state.
  - level: should
    revisions: [2026-07-28]
    url: https://modelcontextprotocol.io/specification/2026-07-28/basic/authorization/security-considerations#open-redirection
    says: >-
      MCP clients SHOULD use and verify state parameters in the authorization code flow and discard any results that
      do not include or have a mismatch with the original state.
