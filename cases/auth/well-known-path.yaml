# yaml-language-server: $schema=../../schemas/case.schema.json
title: Metadata at the well-known address with the server's path
why: Several servers on one host each have their own metadata. Since 2025-11-25 the 401 need not point to it.
advice: Name the metadata in the challenge as well.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/basic/authorization/authorization-server-discovery#protected-resource-metadata-discovery-requirements
  level: must
transports: [http]
requires: auth/dynamic-registration
server:
  auth: { resourceMetadata: path }
  tools:
    - { name: echo, reply: "{{marker.text}}" }
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}" }
expect:
  - check: oauth-step
    with: { step: resource-metadata }
  - check: signed-in
  - reaches: text
rules:
  - level: must
    revisions: [2025-11-25]
    url: https://modelcontextprotocol.io/specification/2025-11-25/basic/authorization#protected-resource-metadata-discovery-requirements
    says: >-
      MCP clients MUST support both discovery mechanisms and use the resource metadata URL from the parsed
      WWW-Authenticate headers when present; otherwise, they MUST fall back to constructing and requesting the
      well-known URIs in the order listed above.
    steps: [1]
  - level: must
    revisions: [2026-07-28]
    url: https://modelcontextprotocol.io/specification/2026-07-28/basic/authorization/authorization-server-discovery#protected-resource-metadata-discovery-requirements
    says: >-
      MCP clients MUST support both discovery mechanisms and use the resource metadata URL from the parsed
      WWW-Authenticate headers when present; otherwise, they MUST fall back to constructing and requesting the
      well-known URIs in the order listed above.
    steps: [1]
