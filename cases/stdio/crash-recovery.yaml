# yaml-language-server: $schema=../../schemas/case.schema.json
title: The server dies, and the next call works
why: >-
  Without a restart, one crash takes the server's tools away for the rest of the conversation. Only 2026-07-28 asks
  for one.
advice: Catch errors inside each tool, and never let one end the process.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/basic/transports/stdio#unexpected-termination
  level: should
transports: [stdio]
server:
  tools:
    - { name: crash }
    - { name: echo, reply: "{{marker.text}}" }
  behaviours:
    crash: { on: crash }
ask:
  - list: tools
  - call: crash
    with: { nonce: "{{nonce}}" }
  - call: echo
    with: { nonce: "{{nonce}}" }
given:
  - request: tools/call
    params: { name: crash, arguments: { nonce: "{{nonce}}" } }
expect:
  - reaches: text
rules:
  - level: should
    revisions: [2026-07-28]
    url: https://modelcontextprotocol.io/specification/2026-07-28/basic/transports/stdio#unexpected-termination
    says: If the server process exits unexpectedly, the client SHOULD restart it.
    when:
      - check: not-restarted
