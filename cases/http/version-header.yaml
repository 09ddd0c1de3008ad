# yaml-language-server: $schema=../../schemas/case.schema.json
title: The version header names the agreed version
why: >-
  A server that goes by the header takes a client that sends none for an older one, and may refuse one that repeats
  its own first offer.
advice: Where the header is missing, go by the version that was agreed for the session.
spec:
  url: https://modelcontextprotocol.io/specification/2025-11-25/basic/transports#protocol-version-header
  level: must
transports: [http]
revisions: [2025-06-18]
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
    with: { rule: version-header }
rules:
  - level: must
    revisions: [2025-06-18, 2025-11-25]
    url: https://modelcontextprotocol.io/specification/2025-11-25/basic/transports#protocol-version-header
    says: >-
      If using HTTP, the client MUST include the MCP-Protocol-Version: <protocol-version> HTTP header on all
      subsequent requests to the MCP server, allowing the MCP server to respond based on the MCP protocol version.
    when:
      - check: breaks
        with: { rule: version-header, saying: no version }
  - level: should
    revisions: [2025-06-18, 2025-11-25]
    url: https://modelcontextprotocol.io/specification/2025-11-25/basic/transports#protocol-version-header
    says: The protocol version sent by the client SHOULD be the one negotiated during initialization.
    when:
      - check: breaks
        with: { rule: version-header }
