# yaml-language-server: $schema=../../schemas/case.schema.json
title: A client id that was issued beforehand
why: Many providers have no registration endpoint, so the user has to be able to enter an id.
advice: Say in your documentation which id to use, and allow loopback redirects on any port.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/basic/authorization/client-registration#pre-registration
  level: should
transports: [http]
server:
  auth: { identity: pre-registered }
  tools:
    - { name: echo, reply: "{{marker.text}}" }
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}" }
expect:
  - check: oauth-step
    with: { step: authorize, params: { client_id: lab-registered-client } }
  - check: signed-in
  - reaches: text
rules:
  - level: should
    revisions: [2025-11-25]
    url: https://modelcontextprotocol.io/specification/2025-11-25/basic/authorization#preregistration
    says: >-
      MCP clients SHOULD support an option for static client credentials such as those supplied by a preregistration
      flow.
    steps: [1]
    when:
      - check: oauth-step
        with: { step: server-metadata }
  - level: should
    revisions: [2026-07-28]
    url: https://modelcontextprotocol.io/specification/2026-07-28/basic/authorization/client-registration#pre-registration
    says: >-
      MCP clients SHOULD support an option for static client credentials such as those supplied by a pre-registration
      flow.
    steps: [1]
    when:
      - check: oauth-step
        with: { step: server-metadata }
