# yaml-language-server: $schema=../../schemas/case.schema.json
title: An unknown request is answered with -32601
why: A server that gets no answer waits for ever.
advice: Ask only for what the client declared, and put a timeout on every request.
spec:
  url: https://www.jsonrpc.org/specification#error_object
  level: must
tags: [http-too]
revisions: [2024-11-05, 2025-03-26, 2025-06-18, 2025-11-25]
server:
  tools:
    - { name: echo, reply: "{{marker.text}}" }
  behaviours:
    ask-client:
      method: lab/unknown
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}" }
given:
  - request: tools/call
    params: { name: echo, arguments: { nonce: "{{nonce}}" } }
expect:
  - check: answered
    with: { error: {} }
  - check: answered
    with: { error: { code: -32601 } }
# JSON-RPC demands an error in reply. It defines -32601, but has no MUST or SHOULD for using it.
rules:
  - level: must
    revisions: [2024-11-05]
    url: https://modelcontextprotocol.io/specification/2024-11-05/basic
    says: All messages between MCP clients and servers MUST follow the JSON-RPC 2.0 specification.
    steps: [1]
    when:
      - { check: server-sent, with: { method: lab/unknown } }
  - level: must
    revisions: [2025-03-26, 2025-06-18, 2025-11-25]
    url: https://modelcontextprotocol.io/specification/2025-11-25/basic#messages
    says: All messages between MCP clients and servers MUST follow the JSON-RPC 2.0 specification.
    steps: [1]
    when:
      - { check: server-sent, with: { method: lab/unknown } }
