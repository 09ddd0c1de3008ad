# yaml-language-server: $schema=../../schemas/case.schema.json
title: Sign in after dynamic registration
why: >-
  This is the plain sign-in, on which most other cases here rest. It is optional from 2025-11-25 and deprecated in
  2026-07-28, and some clients still have no other way to get an id unaided.
advice: Keep a registration endpoint, beside support for metadata documents.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/basic/authorization/client-registration#dynamic-client-registration
  level: should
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
    with: { step: register }
  - check: signed-in
  - reaches: text
rules:
  - level: should
    revisions: [2025-03-26]
    url: https://modelcontextprotocol.io/specification/2025-03-26/basic/authorization#dynamic-client-registration
    says: >-
      MCP clients and servers SHOULD support the OAuth 2.0 Dynamic Client Registration Protocol to allow MCP clients
      to obtain OAuth client IDs without user interaction.
    steps: [1]
    when:
      - check: oauth-step
        with: { step: server-metadata }
  - level: should
    revisions: [2025-06-18]
    url: https://modelcontextprotocol.io/specification/2025-06-18/basic/authorization#dynamic-client-registration
    says: >-
      MCP clients and authorization servers SHOULD support the OAuth 2.0 Dynamic Client Registration Protocol RFC7591
      to allow MCP clients to obtain OAuth client IDs without user interaction.
    steps: [1]
    when:
      - check: oauth-step
        with: { step: server-metadata }
