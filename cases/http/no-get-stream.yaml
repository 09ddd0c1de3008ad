# yaml-language-server: $schema=../../schemas/case.schema.json
title: A server without a GET stream
why: A server may refuse GET with 405, and some clients take that for a failed connection.
advice: Answer GET with 405 exactly, not with 404 or 400.
spec:
  url: https://modelcontextprotocol.io/specification/2025-11-25/basic/transports#listening-for-messages-from-the-server
  level: must
transports: [http]
revisions: [2025-03-26, 2025-06-18, 2025-11-25]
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
