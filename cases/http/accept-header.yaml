# yaml-language-server: $schema=../../schemas/case.schema.json
title: Accept lists JSON and event streams
why: Servers built on the official SDKs refuse a POST that does not list both.
advice: Be lenient about Accept, and answer with JSON when in doubt.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/basic/transports/streamable-http#sending-messages
  level: must
transports: [http]
server:
  tools:
    - { name: echo, reply: "{{marker.text}}" }
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}" }
expect:
  - check: follows
    with: { rule: accept-header }
