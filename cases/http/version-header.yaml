# yaml-language-server: $schema=../../schemas/case.schema.json
title: The version header names the agreed version
why: A client that repeats its own first offer is refused by a server that counter-offered.
advice: Go by the version agreed for the session, not by the header.
spec:
  url: https://modelcontextprotocol.io/specification/2025-11-25/basic/transports#protocol-version-header
  level: should
transports: [http]
revisions: [2025-06-18]
server:
  tools:
    - { name: echo, reply: "{{marker.text}}" }
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}" }
given:
  - request: initialize
expect:
  - check: follows
    with: { rule: version-header }
