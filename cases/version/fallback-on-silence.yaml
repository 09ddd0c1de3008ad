# yaml-language-server: $schema=../../schemas/case.schema.json
title: Falls back to the handshake when its probe is never answered
why: >-
  Some older servers ignore what they do not know. On stdio the spec has a client fall back after a timeout; on HTTP
  it does not say.
advice: Answer every request, if only with an error.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/basic/versioning#backward-compatibility-with-initialization-based-versions
  level: may
tags: [each-transport]
revisions: [2026-07-28]
transports: [stdio, http]
timeout: 120
requires: version/2025-11-25
server:
  speaks: [2024-11-05, 2025-03-26, 2025-06-18, 2025-11-25]
  tools:
    - { name: echo, reply: "{{marker.text}}" }
  behaviours:
    probe-answer: silence
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}" }
given:
  - check: probed
expect:
  - reaches: text
