# yaml-language-server: $schema=../../schemas/case.schema.json
title: Every request carries its version and capabilities
why: A stateless server knows nothing of a client but what each request says.
advice: Refuse a request without them with -32602, and say which is missing.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/basic#_meta
  level: must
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
    with: { rule: request-meta }
rules:
  - level: must
    revisions: [2026-07-28]
    url: https://modelcontextprotocol.io/specification/2026-07-28/basic#_meta
    says: >-
      Client requests carry the following io.modelcontextprotocol/* fields in _meta; fields marked as required MUST be
      included on every request.
    when:
      - check: breaks
        with: { rule: request-meta }
