# yaml-language-server: $schema=../../schemas/case.schema.json
title: Event streams with comments, CRLF and data over several lines
why: All three are standard, and a hand-written parser tends to miss one.
advice: Write each event as one data line, with LF endings.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/basic/transports/streamable-http#receiving-messages
  level: must
transports: [http]
server:
  tools:
    - { name: echo, reply: "{{marker.text}}" }
  behaviours:
    stream-replies: odd
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}" }
expect:
  - reaches: text
