# yaml-language-server: $schema=../../schemas/case.schema.json
title: Replies on an event stream
why: A server may answer any POST with a stream, and a client must take it.
advice: Stream only where you have something to send before the result.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/basic/transports/streamable-http#receiving-messages
  level: must
transports: [http]
server:
  tools:
    - { name: echo, reply: "{{marker.text}}" }
  behaviours:
    stream-replies: plain
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}" }
expect:
  - reaches: text
rules:
  - level: must
    revisions: [2025-03-26]
    url: https://modelcontextprotocol.io/specification/2025-03-26/basic/transports#sending-messages-to-the-server
    says: >-
      If the input contains any number of JSON-RPC requests, the server MUST either return Content-Type:
      text/event-stream, to initiate an SSE stream, or Content-Type: application/json, to return one JSON object. The
      client MUST support both these cases.
    when: [{ check: got-a-result }]
  - level: must
    revisions: [2025-06-18, 2025-11-25]
    url: https://modelcontextprotocol.io/specification/2025-11-25/basic/transports#sending-messages-to-the-server
    says: >-
      If the input is a JSON-RPC request, the server MUST either return Content-Type: text/event-stream, to initiate
      an SSE stream, or Content-Type: application/json, to return one JSON object. The client MUST support both these
      cases.
    when: [{ check: got-a-result }]
  - level: must
    revisions: [2026-07-28]
    url: https://modelcontextprotocol.io/specification/2026-07-28/basic/transports/streamable-http#sending-messages
    says: >-
      If the body is a JSON-RPC request, the server MUST return either Content-Type: application/json (a single JSON
      object) or Content-Type: text/event-stream (an SSE response stream). The client MUST support both.
    when: [{ check: got-a-result }]
