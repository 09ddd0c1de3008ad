# yaml-language-server: $schema=../../schemas/case.schema.json
title: The handshake comes first, and in order
why: A strict server refuses requests that come before notifications/initialized.
advice: Serve requests as soon as you have answered initialize.
spec:
  url: https://modelcontextprotocol.io/specification/2025-11-25/basic/lifecycle#initialization
  level: must
revisions: [2024-11-05, 2025-03-26, 2025-06-18, 2025-11-25]
server:
  tools:
    - { name: echo, reply: "{{marker.text}}" }
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}" }
expect:
  - check: follows
    with: { rule: handshake-order }
rules:
  - level: must
    revisions: [2024-11-05, 2025-03-26, 2025-06-18, 2025-11-25]
    url: https://modelcontextprotocol.io/specification/2025-11-25/basic/lifecycle#initialization
    says: The initialization phase MUST be the first interaction between client and server.
    when:
      - check: breaks
        with: { rule: handshake-order, saying: neither a handshake }
  - level: must
    revisions: [2024-11-05, 2025-03-26, 2025-06-18, 2025-11-25]
    url: https://modelcontextprotocol.io/specification/2025-11-25/basic/lifecycle#initialization
    says: >-
      After successful initialization, the client MUST send an initialized notification to indicate it is ready to
      begin normal operations
    when:
      - check: breaks
        with: { rule: handshake-order, saying: never did }
  - level: should
    revisions: [2024-11-05, 2025-03-26, 2025-06-18, 2025-11-25]
    url: https://modelcontextprotocol.io/specification/2025-11-25/basic/lifecycle#initialization
    says: >-
      The client SHOULD NOT send requests other than pings before the server has responded to the initialize request.
    when:
      - check: breaks
        with: { rule: handshake-order, saying: before initialize was answered }
