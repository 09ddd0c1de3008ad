# yaml-language-server: $schema=../../schemas/case.schema.json
title: The HTTP+SSE transport, found from a 405
why: A user who pastes a URL does not know which transport it speaks.
advice: >-
  Serve Streamable HTTP too. Failing that, tell users to choose the SSE transport by name, where their client has it.
spec:
  url: https://modelcontextprotocol.io/specification/2025-11-25/basic/transports#backwards-compatibility
  level: may
transports: [http]
server:
  speaks: [2024-11-05, 2025-03-26, 2025-06-18, 2025-11-25]
  tools:
    - { name: echo, reply: "{{marker.text}}" }
  behaviours:
    legacy-sse-only: true
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}" }
expect:
  - reaches: text
