# yaml-language-server: $schema=../../schemas/case.schema.json
title: A server's request has the id of the pending call
why: Each side numbers its own requests, and a client that goes by id alone takes the request for its result.
advice: Give your requests ids that no client would use, such as strings with a prefix.
spec:
  url: https://modelcontextprotocol.io/specification/2025-11-25/basic#requests
  level: must
tags: [http-too]
revisions: [2024-11-05, 2025-03-26, 2025-06-18, 2025-11-25]
server:
  tools:
    - { name: echo, reply: "{{marker.text}}" }
  behaviours:
    ask-client:
      method: ping
      sameId: true
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}" }
given:
  - request: tools/call
    params: { name: echo, arguments: { nonce: "{{nonce}}" } }
expect:
  - check: answered
  - reaches: text
rules:
  - level: must
    revisions: [2024-11-05, 2025-03-26, 2025-06-18, 2025-11-25]
    url: https://modelcontextprotocol.io/specification/2025-11-25/basic/utilities/ping#behavior-requirements
    says: The receiver MUST respond promptly with an empty response
    steps: [1]
    when:
      - { check: server-sent, with: { method: ping } }
