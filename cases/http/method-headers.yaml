# yaml-language-server: $schema=../../schemas/case.schema.json
title: The version, method and name are in headers too
why: Gateways route by these headers, and a server must refuse a request without them.
advice: Refuse with -32020, and name the header that is wrong.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/basic/transports/streamable-http#standard-request-headers
  level: must
transports: [http]
revisions: [2026-07-28]
server:
  tools:
    - { name: echo, reply: "{{marker.text}}" }
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}" }
expect:
  - check: follows
    with: { rule: mirrored-headers }
  - reaches: text
rules:
  - level: must
    revisions: [2026-07-28]
    url: https://modelcontextprotocol.io/specification/2026-07-28/basic/transports/streamable-http#sending-messages
    says: The client MUST include the request metadata headers on each POST request.
    steps: [1]
    when:
      - check: breaks
        with: { rule: mirrored-headers }
