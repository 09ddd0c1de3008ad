# yaml-language-server: $schema=../../schemas/case.schema.json
title: A call that times out is cancelled on the wire
why: A server that is not told goes on with work that nobody is waiting for.
advice: Put your own limit on long work. Do not count on being told to stop.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/basic/patterns/cancellation#timeouts
  level: should
transports: [stdio]
client: { callTimeoutMs: 2000 }
server:
  tools:
    - { name: echo, reply: "{{marker.text}}" }
  behaviours:
    slow-call: { ms: 10000 }
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}" }
given:
  - request: tools/call
    params: { name: echo, arguments: { nonce: "{{nonce}}" } }
  - check: gave-up
    with: { marker: text }
expect:
  - check: cancelled
rules:
  - level: should
    revisions: [2025-03-26, 2025-06-18, 2025-11-25]
    url: https://modelcontextprotocol.io/specification/2025-11-25/basic/lifecycle#timeouts
    says: >-
      When the request has not received a success or error response within the timeout period, the sender SHOULD issue
      a cancellation notification for that request and stop waiting for a response.
  - level: should
    revisions: [2026-07-28]
    url: https://modelcontextprotocol.io/specification/2026-07-28/basic/patterns/cancellation#timeouts
    says: >-
      When the request has not received a success or error response within the timeout period, the sender SHOULD
      cancel the request and stop waiting for a response.
