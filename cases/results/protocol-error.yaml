# yaml-language-server: $schema=../../schemas/case.schema.json
title: A JSON-RPC error reaches the model, and the run goes on
why: A client may hide the message of a protocol error, and the model then cannot tell what went wrong.
advice: Report what a model could fix as a result with isError, not as a JSON-RPC error.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/server/tools#error-handling
  level: may
tags: [http-too]
server:
  tools:
    - name: echo
      error: { code: -32603, message: "It went wrong: {{marker.message}}" }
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
  - reaches: message
  - reaches: next
