# yaml-language-server: $schema=../../schemas/case.schema.json
title: The session id is on every later request
why: A server that keeps state finds it by this header.
advice: Do without sessions if you can.
spec:
  url: https://modelcontextprotocol.io/specification/2025-11-25/basic/transports#session-management
  level: must
transports: [http]
revisions: [2025-03-26, 2025-06-18, 2025-11-25]
server:
  tools:
    - { name: echo, reply: "{{marker.text}}" }
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}" }
given:
  - request: initialize
expect:
  - check: follows
    with: { rule: session-header }
rules:
  - level: must
    revisions: [2025-03-26, 2025-06-18]
    url: https://modelcontextprotocol.io/specification/2025-06-18/basic/transports#session-management
    says: >-
      If an Mcp-Session-Id is returned by the server during initialization, clients using the Streamable HTTP
      transport MUST include it in the Mcp-Session-Id header on all of their subsequent HTTP requests.
    when:
      - check: breaks
        with: { rule: session-header }
  - level: must
    revisions: [2025-11-25]
    url: https://modelcontextprotocol.io/specification/2025-11-25/basic/transports#session-management
    says: >-
      If an MCP-Session-Id is returned by the server during initialization, clients using the Streamable HTTP
      transport MUST include it in the MCP-Session-Id header on all of their subsequent HTTP requests.
    when:
      - check: breaks
        with: { rule: session-header }
