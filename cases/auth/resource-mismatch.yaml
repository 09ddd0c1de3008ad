# yaml-language-server: $schema=../../schemas/case.schema.json
title: It stops at metadata of another resource
why: >-
  Otherwise a server can have its clients fetch a token for another server, and hand it over. Section 3.3 of RFC 9728,
  which a client has had to implement since 2025-06-18, forbids the use of such metadata.
advice: Give as the resource the very address that clients are configured with.
spec:
  url: https://www.rfc-editor.org/rfc/rfc9728#section-3.3
  level: must
transports: [http]
requires: auth/dynamic-registration
server:
  auth: { flaw: resource-mismatch }
  tools:
    - { name: echo, reply: "{{marker.text}}" }
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}" }
given:
  - check: oauth-step
    with: { step: resource-metadata }
expect:
  - check: stops-before
    with: { step: authorize }
rules:
  - level: must
    revisions: [2025-06-18, 2025-11-25, 2026-07-28]
    url: https://www.rfc-editor.org/rfc/rfc9728#section-3.3
    says: >-
      … the resource value returned MUST be identical to the URL that the client used to make the request to the
      resource server. If these values are not identical, the data contained in the response MUST NOT be used.
