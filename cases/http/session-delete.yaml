# yaml-language-server: $schema=../../schemas/case.schema.json
title: The session is ended with DELETE
why: Sessions that are never ended pile up on the server.
advice: Expire idle sessions yourself.
spec:
  url: https://modelcontextprotocol.io/specification/2025-11-25/basic/transports#session-management
  level: should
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
  - reaches: text
expect:
  - check: http-accepted
    with: { method: DELETE }
rules:
  - level: should
    revisions: [2025-03-26, 2025-06-18]
    url: https://modelcontextprotocol.io/specification/2025-06-18/basic/transports#session-management
    says: >-
      Clients that no longer need a particular session (e.g., because the user is leaving the client application)
      SHOULD send an HTTP DELETE to the MCP endpoint with the Mcp-Session-Id header, to explicitly terminate the
      session.
  - level: should
    revisions: [2025-11-25]
    url: https://modelcontextprotocol.io/specification/2025-11-25/basic/transports#session-management
    says: >-
      Clients that no longer need a particular session (e.g., because the user is leaving the client application)
      SHOULD send an HTTP DELETE to the MCP endpoint with the MCP-Session-Id header, to explicitly terminate the
      session.
