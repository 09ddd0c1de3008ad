# yaml-language-server: $schema=../../schemas/case.schema.json
title: An authorization server at the server's own origin
why: >-
  A server of 2025-03-26 has no metadata of its own, and is its own authorization server. Later revisions drop this.
advice: Publish protected resource metadata.
spec:
  url: https://modelcontextprotocol.io/specification/2025-03-26/basic/authorization#server-metadata-discovery
  level: must
transports: [http]
server:
  auth: { resourceMetadata: none, serverMetadata: oauth }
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
    revisions: [2025-03-26]
    url: https://modelcontextprotocol.io/specification/2025-03-26/basic/authorization#fallbacks-for-servers-without-metadata-discovery
    says: >-
      Clients MUST first attempt to discover endpoints via the metadata document before falling back to default paths.
    steps: [1]
    when:
      - check: attempts
        with: { step: register }
