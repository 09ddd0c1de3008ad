# yaml-language-server: $schema=../../schemas/case.schema.json
title: It stops at metadata of another issuer
why: >-
  Metadata that names another issuer than the one asked for may be an impostor's. Section 3.3 of RFC 8414, which a
  client has to implement, forbids its use, and 2026-07-28 repeats that.
advice: Give the issuer in both documents in exactly the same form.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/basic/authorization/authorization-server-discovery#authorization-server-metadata-discovery
  level: must
transports: [http]
requires: auth/dynamic-registration
server:
  auth: { flaw: issuer-mismatch }
  tools:
    - { name: echo, reply: "{{marker.text}}" }
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}" }
given:
  - check: oauth-step
    with: { step: server-metadata }
expect:
  - check: stops-before
    with: { step: authorize }
rules:
  - level: must
    revisions: [2025-03-26, 2025-06-18, 2025-11-25]
    url: https://www.rfc-editor.org/rfc/rfc8414#section-3.3
    says: >-
      The "issuer" value returned MUST be identical to the authorization server's issuer identifier value into which
      the well-known URI string was inserted to create the URL used to retrieve the metadata. If these values are not
      identical, the data contained in the response MUST NOT be used.
  - level: must
    revisions: [2026-07-28]
    url: https://modelcontextprotocol.io/specification/2026-07-28/basic/authorization/authorization-server-discovery#authorization-server-metadata-discovery
    says: If they differ, the client MUST NOT use the metadata.
