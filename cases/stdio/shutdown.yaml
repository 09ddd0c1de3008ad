# yaml-language-server: $schema=../../schemas/case.schema.json
title: The server is shut down, and not left running
why: A server that is killed outright cannot clean up, and one that is forgotten runs for ever.
advice: Exit when stdin closes, and on SIGTERM and SIGINT.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/basic/transports/stdio#shutdown
  level: should
transports: [stdio]
server:
  tools:
    - { name: echo, reply: "{{marker.text}}" }
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}" }
given:
  - reaches: text
expect:
  - check: shut-down
