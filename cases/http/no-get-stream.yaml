# yaml-language-server: $schema=../../schemas/case.schema.json
title: A server without a GET stream
why: >-
  A server may refuse GET with 405, and a client that takes that for a failed connection cannot use it. The spec gives
  only the server a duty here, so either answer is allowed.
advice: Answer GET with 405 exactly, not with 404 or 400.
spec:
  url: https://modelcontextprotocol.io/specification/2025-11-25/basic/transports#listening-for-messages-from-the-server
  level: convention
transports: [http]
revisions: [2025-03-26, 2025-06-18, 2025-11-25]
requires: http/json-reply
server:
  tools:
    - { name: echo, reply: "{{marker.text}}" }
  behaviours:
    no-get-stream: true
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}" }
expect:
  - reaches: text
