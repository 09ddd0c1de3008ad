# yaml-language-server: $schema=../../schemas/case.schema.json
title: The client asks for logs, and they do no harm
why: >-
  In 2026-07-28 a server may log only where the request names a level. Before that it may log unasked, but a client
  that sets no level has shown no sign of reading logs.
advice: Log to stderr or to your own system. Logging is deprecated in 2026-07-28.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/server/utilities/logging#requesting-log-messages
  level: may
server:
  tools:
    - { name: echo, reply: "{{marker.text}}" }
  behaviours:
    logs: true
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}" }
given:
  - request: tools/call
    params: { name: echo, arguments: { nonce: "{{nonce}}" } }
expect:
  - check: took-logs
    with: { marker: text }
