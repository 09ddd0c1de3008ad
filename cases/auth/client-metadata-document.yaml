# yaml-language-server: $schema=../../schemas/case.schema.json
title: A client ID metadata document
why: >-
  Since 2025-11-25 a client should be able to give an address as its id, so that a server needs no registration
  endpoint.
advice: Offer dynamic registration as well.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/basic/authorization/client-registration#client-id-metadata-documents
  level: should
transports: [http]
server:
  auth: { identity: document }
  tools:
    - { name: echo, reply: "{{marker.text}}" }
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}" }
expect:
  - check: document-identity
  - check: signed-in
  - reaches: text
rules:
  - level: should
    revisions: [2025-11-25]
    url: https://modelcontextprotocol.io/specification/2025-11-25/basic/authorization#client-id-metadata-documents
    says: >-
      MCP clients and authorization servers SHOULD support OAuth Client ID Metadata Documents as specified in OAuth
      Client ID Metadata Document.
    steps: [1]
    when:
      - check: oauth-step
        with: { step: server-metadata }
  - level: should
    revisions: [2026-07-28]
    url: https://modelcontextprotocol.io/specification/2026-07-28/basic/authorization/client-registration#client-id-metadata-documents
    says: >-
      MCP clients and authorization servers SHOULD support OAuth Client ID Metadata Documents as specified in OAuth
      Client ID Metadata Document for client registration.
    steps: [1]
    when:
      - check: oauth-step
        with: { step: server-metadata }
