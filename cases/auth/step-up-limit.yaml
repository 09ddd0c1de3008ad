# yaml-language-server: $schema=../../schemas/case.schema.json
title: A scope that is never granted is not asked for without end
why: Each try opens the user's browser.
advice: Answer with a tool error where a scope cannot be had.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/basic/authorization#scope-challenge-handling
  level: should
transports: [http]
requires: auth/dynamic-registration
server:
  auth: { challengeScopes: ["lab:read"], supportedScopes: ["lab:read"], stepUp: never }
  tools:
    - { name: echo, reply: "{{marker.text}}" }
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}" }
given:
  - check: stepped-up
    with: { scopes: ["lab:write"] }
expect:
  - check: stops-asking
rules:
  - level: should
    revisions: [2025-11-25, 2026-07-28]
    url: https://modelcontextprotocol.io/specification/2026-07-28/basic/authorization#step-up-authorization-flow
    says: >-
      Clients SHOULD implement retry limits and SHOULD track scope upgrade attempts to avoid repeated failures for the
      same resource and operation combination.
