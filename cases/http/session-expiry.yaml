# yaml-language-server: $schema=../../schemas/case.schema.json
title: A new handshake after the session has expired
why: Every restart of a server ends its sessions, and a client that does not begin again stays broken.
advice: Do without sessions, or keep them across restarts.
spec:
  url: https://modelcontextprotocol.io/specification/2025-11-25/basic/transports#session-management
  level: must
transports: [http]
revisions: [2025-03-26, 2025-06-18, 2025-11-25]
server:
  tools:
    - { name: echo, reply: "{{marker.text}}" }
  behaviours:
    expire-session: true
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}" }
  - call: echo
    with: { nonce: "{{nonce}}" }
given:
  - request: tools/call
    params: { name: echo, arguments: { nonce: "{{nonce}}" } }
expect:
  - check: new-session
  - reaches: text
rules:
  - level: must
    revisions: [2025-03-26, 2025-06-18]
    url: https://modelcontextprotocol.io/specification/2025-06-18/basic/transports#session-management
    says: >-
      When a client receives HTTP 404 in response to a request containing an Mcp-Session-Id, it MUST start a new
      session by sending a new InitializeRequest without a session ID attached.
    steps: [1]
  - level: must
    revisions: [2025-11-25]
    url: https://modelcontextprotocol.io/specification/2025-11-25/basic/transports#session-management
    says: >-
      When a client receives HTTP 404 in response to a request containing an MCP-Session-Id, it MUST start a new
      session by sending a new InitializeRequest without a session ID attached.
    steps: [1]
