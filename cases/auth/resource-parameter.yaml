# yaml-language-server: $schema=../../schemas/case.schema.json
title: The resource is named in both requests
why: It binds the token to one server, so that no other can use it. It has been required since 2025-06-18.
advice: Check the audience of each token, and refuse one that was issued for another server.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/basic/authorization#resource-parameter-implementation
  level: must
transports: [http]
requires: auth/dynamic-registration
server:
  auth: {}
  tools:
    - { name: echo, reply: "{{marker.text}}" }
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}" }
given:
  - check: signed-in
  - reaches: text
expect:
  - check: names-resource
    with: { step: authorize }
  - check: names-resource
    with: { step: token }
rules:
  - level: must
    revisions: [2025-06-18, 2025-11-25]
    url: https://modelcontextprotocol.io/specification/2025-11-25/basic/authorization#token-audience-binding-and-validation
    says: >-
      MCP clients MUST include the resource parameter in authorization and token requests as specified in the Resource
      Parameter Implementation section
  - level: must
    revisions: [2026-07-28]
    url: https://modelcontextprotocol.io/specification/2026-07-28/basic/authorization/security-considerations#token-audience-binding-and-validation
    says: >-
      MCP clients MUST include the resource parameter in authorization and token requests as specified in the Resource
      Parameter Implementation section
