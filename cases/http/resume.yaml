# yaml-language-server: $schema=../../schemas/case.schema.json
title: A closed stream is resumed with Last-Event-ID
why: From 2025-11-25 a server may hang up during a long call, and the result is lost unless the client comes back.
advice: Keep the stream open until the result is sent.
spec:
  url: https://modelcontextprotocol.io/specification/2025-11-25/basic/transports#resumability-and-redelivery
  level: must
transports: [http]
revisions: [2025-11-25]
server:
  tools:
    - { name: echo, reply: "{{marker.text}}" }
  behaviours:
    interrupt-stream: { retryMs: 500 }
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}" }
given:
  - request: tools/call
    params: { name: echo, arguments: { nonce: "{{nonce}}" } }
expect:
  - check: resumed
    with: { afterMs: 500 }
  - reaches: text
rules:
  - level: should
    revisions: [2025-11-25]
    url: https://modelcontextprotocol.io/specification/2025-11-25/basic/transports#sending-messages-to-the-server
    says: The client SHOULD then "poll" the SSE stream by attempting to reconnect.
    steps: [1]
  - level: must
    revisions: [2025-11-25]
    url: https://modelcontextprotocol.io/specification/2025-11-25/basic/transports#sending-messages-to-the-server
    says: >-
      The client MUST respect the retry field, waiting the given number of milliseconds before attempting to
      reconnect.
    steps: [1]
    when:
      - check: resumed
        with: { afterMs: 0 }
