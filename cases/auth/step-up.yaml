# yaml-language-server: $schema=../../schemas/case.schema.json
title: A 403 leads to a wider scope
why: It lets a server start with little access, and ask for more when a tool needs it. This dates from 2025-11-25.
advice: For a client that cannot step up, let the user grant the wider scope at the first sign-in.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/basic/authorization#scope-challenge-handling
  level: should
transports: [http]
requires: auth/dynamic-registration
server:
  auth: { challengeScopes: ["lab:read"], supportedScopes: ["lab:read"], stepUp: granted }
  tools:
    - { name: echo, reply: "{{marker.text}}" }
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}" }
given:
  - check: challenged
    with: { status: 403 }
expect:
  - check: stepped-up
    with: { scopes: ["lab:read", "lab:write"] }
  - check: signed-in
  - reaches: text
rules:
  - level: should
    revisions: [2025-11-25, 2026-07-28]
    url: https://modelcontextprotocol.io/specification/2026-07-28/basic/authorization#step-up-authorization-flow
    says: Clients acting on behalf of a user SHOULD attempt the step-up authorization flow.
    steps: [1]
