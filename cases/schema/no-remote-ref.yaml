# yaml-language-server: $schema=../../schemas/case.schema.json
title: A $ref to a URL is not fetched
why: A client that follows a reference over the network can be made to send requests wherever a server likes.
advice: Keep every schema whole in itself. Never refer to another document.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/basic#ref-resolution
  level: must
transports: [http]
revisions: [2026-07-28]
server:
  tools:
    - { name: plain, reply: "{{marker.plain}}" }
    - { name: odd, reply: "{{marker.odd}}" }
  behaviours:
    remote-ref: true
ask:
  - list: tools
  - call: plain
    with: { nonce: "{{nonce}}" }
  - call: odd
    with: { nonce: "{{nonce}}" }
given:
  - request: tools/list
expect:
  - check: not-fetched
    with: { path: /remote-schema.json }
rules:
  - level: must
    revisions: [2026-07-28]
    url: https://modelcontextprotocol.io/specification/2026-07-28/basic#ref-resolution
    says: Implementations MUST NOT automatically dereference $ref values that resolve to a network URI.
