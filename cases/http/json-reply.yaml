# yaml-language-server: $schema=../../schemas/case.schema.json
title: Replies as plain JSON
why: A server may answer a POST with one JSON body, and a client must take it.
advice: Use plain JSON where you send nothing before the result. It passes proxies best.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/basic/transports/streamable-http#receiving-messages
  level: must
transports: [http]
server:
  tools:
    - { name: echo, reply: "{{marker.text}}" }
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}" }
expect:
  - reaches: text
