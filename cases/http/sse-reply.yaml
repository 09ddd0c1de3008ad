# yaml-language-server: $schema=../../schemas/case.schema.json
title: Replies on an event stream
why: A server may answer any POST with a stream, and a client must take it.
advice: Stream only where you have something to send before the result.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/basic/transports/streamable-http#receiving-messages
  level: must
transports: [http]
server:
  tools:
    - { name: echo, reply: "{{marker.text}}" }
  behaviours:
    stream-replies: plain
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}" }
expect:
  - reaches: text
