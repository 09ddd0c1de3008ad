# yaml-language-server: $schema=../../schemas/case.schema.json
title: A configured header is on every request
why: >-
  API keys travel this way, so a GET or a DELETE without the header is refused. The spec leaves this open, so either
  answer is allowed.
advice: Check the header on every request, GET and DELETE included.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/basic/transports/streamable-http
  level: convention
transports: [http]
client:
  headers: { X-Lab-Setting: "{{nonce}}" }
server:
  speaks: [2025-03-26, 2025-06-18, 2025-11-25, 2026-07-28]
  tools:
    - { name: echo, reply: "{{marker.text}}" }
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}" }
expect:
  - check: headers-as-configured
