# yaml-language-server: $schema=../../schemas/case.schema.json
title: A server with only tools is asked for nothing else
why: >-
  A client that asks every server for prompts and resources fills logs with errors, and may take the refusal for a
  failure.
advice: Answer a method that you do not have with -32601, and carry on.
spec:
  url: https://modelcontextprotocol.io/specification/2025-11-25/basic/lifecycle#operation
  level: must
revisions: [2025-06-18, 2025-11-25, 2026-07-28]
server:
  tools:
    - { name: echo, reply: "{{marker.text}}" }
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}" }
given:
  - check: told-capabilities
  - request: tools/list
expect:
  - check: follows
    with: { rule: server-capabilities }
rules:
  - level: should
    revisions: [2024-11-05, 2025-03-26]
    url: https://modelcontextprotocol.io/specification/2025-03-26/basic/lifecycle#operation
    says: >-
      Both parties SHOULD: … Only use capabilities that were successfully negotiated
    when:
      - check: breaks
        with: { rule: server-capabilities }
  - level: must
    revisions: [2025-06-18, 2025-11-25]
    url: https://modelcontextprotocol.io/specification/2025-11-25/basic/lifecycle#operation
    says: >-
      Both parties MUST: … Only use capabilities that were successfully negotiated
    when:
      - check: breaks
        with: { rule: server-capabilities }
  - level: should
    revisions: [2026-07-28]
    url: https://modelcontextprotocol.io/specification/2026-07-28/server/prompts#implementation-considerations
    says: Both parties SHOULD respect capability negotiation
    when:
      - check: breaks
        with: { rule: server-capabilities, saying: prompts/ }
