# yaml-language-server: $schema=../../schemas/case.schema.json
title: The HTTP+SSE transport, configured as such
why: Many servers still offer only the transport of 2024-11-05.
advice: Move to Streamable HTTP. The older transport is deprecated.
spec:
  url: https://modelcontextprotocol.io/specification/2024-11-05/basic/transports#http-with-sse
  level: may
transports: [sse]
revisions: [2024-11-05, 2025-03-26, 2025-06-18, 2025-11-25]
server:
  tools:
    - { name: echo, reply: "{{marker.text}}" }
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}" }
expect:
  - reaches: text
