# yaml-language-server: $schema=../../schemas/case.schema.json
title: It drops a callback from another issuer
why: Otherwise one authorization server can get hold of another's code. A client has had to check since 2026-07-28.
advice: Return iss, exactly as the metadata has the issuer.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/basic/authorization#authorization-response-validation
  level: must
transports: [http]
requires: auth/dynamic-registration
server:
  auth: { flaw: wrong-iss }
  tools:
    - { name: echo, reply: "{{marker.text}}" }
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}" }
given:
  - check: oauth-step
    with: { step: callback, having: [code] }
expect:
  - check: stops-before
    with: { step: token }
rules:
  - level: must
    revisions: [2026-07-28]
    url: https://modelcontextprotocol.io/specification/2026-07-28/basic/authorization#authorization-response-validation
    says: >-
      On receiving the authorization response, MCP clients MUST apply the validation in RFC9207 Section 2.4 before
      transmitting the authorization code to any token endpoint
