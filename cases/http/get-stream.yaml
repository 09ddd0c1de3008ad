# yaml-language-server: $schema=../../schemas/case.schema.json
title: The client listens on the GET stream
why: It is the only way to reach a client between its requests.
advice: Send what belongs to a call on that call's own stream.
spec:
  url: https://modelcontextprotocol.io/specification/2025-11-25/basic/transports#listening-for-messages-from-the-server
  level: may
transports: [http]
revisions: [2025-03-26, 2025-06-18, 2025-11-25]
server:
  tools:
    - { name: echo, reply: "{{marker.text}}" }
  behaviours:
    ask-client: { method: ping, standalone: true }
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}" }
given:
  - request: tools/call
    params: { name: echo, arguments: { nonce: "{{nonce}}" } }
expect:
  - check: http-accepted
    with: { method: GET }
  - check: answered
