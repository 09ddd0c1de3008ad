# yaml-language-server: $schema=../../schemas/case.schema.json
title: The server is shut down by closing its stdin
why: A server that is killed outright cannot clean up, and one that is forgotten runs for ever.
advice: Exit when stdin closes, and on SIGTERM and SIGINT.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/basic/transports/stdio#shutdown
  level: should
transports: [stdio]
server:
  tools:
    - { name: echo, reply: "{{marker.text}}" }
  behaviours:
    outlast-signal: true
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}" }
given:
  - reaches: text
expect:
  - check: shut-down
  - check: stdin-closed
rules:
  - level: should
    revisions: [2024-11-05, 2025-03-26, 2025-06-18, 2025-11-25]
    url: https://modelcontextprotocol.io/specification/2025-11-25/basic/lifecycle#stdio
    says: >-
      For the stdio transport, the client SHOULD initiate shutdown by: … First, closing the input stream to the child
      process (the server) … Waiting for the server to exit, or sending SIGTERM if the server does not exit within a
      reasonable time
  - level: should
    revisions: [2026-07-28]
    url: https://modelcontextprotocol.io/specification/2026-07-28/basic/transports/stdio#shutdown
    says: >-
      The client SHOULD initiate shutdown by: … Closing the input stream to the child process (the server). … Waiting for
      the server to exit.
