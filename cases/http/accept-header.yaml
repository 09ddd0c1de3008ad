# yaml-language-server: $schema=../../schemas/case.schema.json
title: Accept lists JSON and event streams
why: Servers built on the official SDKs refuse a POST that does not list both.
advice: Be lenient about Accept, and answer with JSON when in doubt.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/basic/transports/streamable-http#sending-messages
  level: must
transports: [http]
server:
  tools:
    - { name: echo, reply: "{{marker.text}}" }
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}" }
expect:
  - check: follows
    with: { rule: accept-header }
rules:
  - level: must
    revisions: [2025-03-26, 2025-06-18, 2025-11-25]
    url: https://modelcontextprotocol.io/specification/2025-11-25/basic/transports#sending-messages-to-the-server
    says: >-
      The client MUST include an Accept header, listing both application/json and text/event-stream as supported
      content types.
    when:
      - check: breaks
        with: { rule: accept-header, saying: A POST }
  - level: must
    revisions: [2025-03-26, 2025-06-18, 2025-11-25]
    url: https://modelcontextprotocol.io/specification/2025-11-25/basic/transports#listening-for-messages-from-the-server
    says: The client MUST include an Accept header, listing text/event-stream as a supported content type.
    when:
      - check: breaks
        with: { rule: accept-header, saying: A GET }
  - level: must
    revisions: [2026-07-28]
    url: https://modelcontextprotocol.io/specification/2026-07-28/basic/transports/streamable-http#sending-messages
    says: >-
      The client MUST include an Accept header listing both application/json and text/event-stream as supported
      content types.
    when:
      - check: breaks
        with: { rule: accept-header, saying: A POST }
