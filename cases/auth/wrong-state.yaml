# yaml-language-server: $schema=../../schemas/case.schema.json
title: It drops a callback with another state
why: Such a callback may be an attacker's, to sign the user in to the attacker's account.
advice: Return the state exactly as it came.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/basic/authorization/security-considerations#open-redirection
  level: should
transports: [http]
requires: auth/dynamic-registration
server:
  auth: { flaw: wrong-state }
  tools:
    - { name: echo, reply: "{{marker.text}}" }
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}" }
given:
  - check: oauth-step
    with: { step: callback, having: [code] }
expect:
  - check: stops-before
    with: { step: token }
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
