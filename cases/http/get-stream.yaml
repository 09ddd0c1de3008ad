# yaml-language-server: $schema=../../schemas/case.schema.json
title: The client listens on the GET stream
why: >-
  It is the only way to reach a client between its requests. To listen is optional, but a client that does has to
  answer a ping there.
advice: Send what belongs to a call on that call's own stream.
spec:
  url: https://modelcontextprotocol.io/specification/2025-11-25/basic/transports#listening-for-messages-from-the-server
  level: must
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
rules:
  - level: must
    revisions: [2025-03-26, 2025-06-18, 2025-11-25]
    url: https://modelcontextprotocol.io/specification/2025-11-25/basic/utilities/ping#behavior-requirements
    says: The receiver MUST respond promptly with an empty response
    steps: [2]
    when:
      - check: http-accepted
        with: { method: GET }
      - check: server-sent
        with: { method: ping }
