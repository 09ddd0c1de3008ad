# yaml-language-server: $schema=../../schemas/case.schema.json
title: OpenID Connect discovery
why: Many providers publish only openid-configuration. A client has had to try it since 2025-11-25.
advice: Publish oauth-authorization-server too, where the provider lets you.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/basic/authorization/authorization-server-discovery#authorization-server-metadata-discovery
  level: must
transports: [http]
requires: auth/dynamic-registration
server:
  auth: { serverMetadata: openid }
  tools:
    - { name: echo, reply: "{{marker.text}}" }
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}" }
expect:
  - check: oauth-step
    with: { step: server-metadata }
  - check: signed-in
  - reaches: text
rules:
  - level: must
    revisions: [2025-11-25]
    url: https://modelcontextprotocol.io/specification/2025-11-25/basic/authorization#authorization-server-metadata-discovery
    says: >-
      To handle different issuer URL formats and ensure interoperability with both OAuth 2.0 Authorization Server
      Metadata and OpenID Connect Discovery 1.0 specifications, MCP clients MUST attempt multiple well-known endpoints
      when discovering authorization server metadata.
    steps: [1]
  - level: must
    revisions: [2026-07-28]
    url: https://modelcontextprotocol.io/specification/2026-07-28/basic/authorization/authorization-server-discovery#authorization-server-metadata-discovery
    says: >-
      To handle different issuer URL formats and ensure interoperability with both OAuth 2.0 Authorization Server
      Metadata and OpenID Connect Discovery 1.0 specifications, MCP clients MUST attempt multiple well-known endpoints
      when discovering authorization server metadata.
    steps: [1]
