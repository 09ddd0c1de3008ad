# yaml-language-server: $schema=../../schemas/case.schema.json
title: A content type with a charset
why: Most web frameworks add one, and a client that compares the whole header refuses the reply.
advice: Send the bare media type.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/basic/transports/streamable-http#receiving-messages
  level: must
transports: [http]
server:
  tools:
    - { name: echo, reply: "{{marker.text}}" }
  behaviours:
    charset: true
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}" }
expect:
  - reaches: text
