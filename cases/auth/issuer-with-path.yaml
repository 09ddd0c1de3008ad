# yaml-language-server: $schema=../../schemas/case.schema.json
title: An issuer with a path
why: A provider with tenants has the tenant in its issuer, and the well-known part goes before that path.
advice: Publish the metadata under every address that a client may try.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/basic/authorization/authorization-server-discovery#authorization-server-metadata-discovery
  level: must
transports: [http]
requires: auth/dynamic-registration
server:
  auth: { issuerPath: true, serverMetadata: oauth }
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
    revisions: [2025-06-18]
    url: https://modelcontextprotocol.io/specification/2025-06-18/basic/authorization#server-metadata-discovery
    says: >-
      MCP clients MUST follow the OAuth 2.0 Authorization Server Metadata RFC8414 specification to obtain the
      information required to interact with the authorization server.
    steps: [1]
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
