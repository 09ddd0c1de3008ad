# yaml-language-server: $schema=../../schemas/case.schema.json
title: The client answers a ping
why: A server that pings will drop a client that stays silent.
advice: Do not end a connection because one ping went unanswered.
spec:
  url: https://modelcontextprotocol.io/specification/2025-11-25/basic/utilities/ping#behavior-requirements
  level: must
tags: [http-too]
revisions: [2024-11-05, 2025-03-26, 2025-06-18, 2025-11-25]
server:
  tools:
    - { name: echo, reply: "{{marker.text}}" }
  behaviours:
    ask-client:
      method: ping
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}" }
given:
  - request: tools/call
    params: { name: echo, arguments: { nonce: "{{nonce}}" } }
expect:
  - check: answered
rules:
  - level: must
    revisions: [2024-11-05, 2025-03-26, 2025-06-18, 2025-11-25]
    url: https://modelcontextprotocol.io/specification/2025-11-25/basic/utilities/ping#behavior-requirements
    says: The receiver MUST respond promptly with an empty response
    when:
      - { check: server-sent, with: { method: ping } }
