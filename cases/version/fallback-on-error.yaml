# yaml-language-server: $schema=../../schemas/case.schema.json
title: Falls back to the handshake when its probe gets an error
why: Older servers refuse server/discover in many ways, and a client that waits for one particular code cannot use them.
advice: Answer an unknown method with -32601.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/basic/versioning#backward-compatibility-with-initialization-based-versions
  level: must
tags: [each-transport]
revisions: [2026-07-28]
transports: [stdio, http]
requires: version/2025-11-25
server:
  speaks: [2024-11-05, 2025-03-26, 2025-06-18, 2025-11-25]
  tools:
    - { name: echo, reply: "{{marker.text}}" }
  behaviours:
    probe-answer: error
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}" }
given:
  - check: probed
expect:
  - reaches: text
rules:
  - level: must
    revisions: [2026-07-28]
    url: https://modelcontextprotocol.io/specification/2026-07-28/basic/transports/stdio#backward-compatibility
    says: >-
      The fallback MUST NOT be keyed to one specific error code: legacy servers respond to unknown pre-initialize
      requests with implementation-defined errors (commonly -32601 or -32602) or not at all.
    when:
      - check: started
