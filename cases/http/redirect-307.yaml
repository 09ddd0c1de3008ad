# yaml-language-server: $schema=../../schemas/case.schema.json
title: A 307 redirect to the path with a slash
why: >-
  Python frameworks redirect /mcp to /mcp/, and some HTTP libraries do not follow with a POST. The spec leaves this
  open, so either answer is allowed.
advice: Serve both spellings of the path without a redirect.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/basic/transports/streamable-http
  level: convention
transports: [http]
server:
  tools:
    - { name: echo, reply: "{{marker.text}}" }
  behaviours:
    redirect-to-slash: true
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}" }
expect:
  - reaches: text
