# yaml-language-server: $schema=../../schemas/case.schema.json
title: A result with no content
why: >-
  A tool that only acts has nothing to say, and a model that is told of a failure will run it again. The spec leaves
  this open, so either answer is allowed.
advice: Always return a short text, such as "Done".
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/server/tools#tool-result
  level: convention
tags: [http-too]
needs: model
server:
  tools:
    - name: echo
      reply: { content: [] }
    - { name: next, reply: "{{marker.next}}" }
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}" }
  - call: next
    with: { nonce: "{{nonce}}" }
given:
  - request: tools/call
    params: { name: echo, arguments: { nonce: "{{nonce}}" } }
expect:
  - check: not-an-error
    with: { tool: echo }
  - reaches: next
