# yaml-language-server: $schema=../../schemas/case.schema.json
title: A server without tools is not asked for them
why: A client that asks every server for tools gets an error from one that has none, and may take that for a failure.
advice: Offer at least one tool.
spec:
  url: https://modelcontextprotocol.io/specification/2025-11-25/basic/lifecycle#operation
  level: must
requires: tools/call
server:
  resources:
    - name: note
      uri: "lab://note/{{nonce}}"
      reply: "{{marker.text}}"
ask:
  - list: resources
  - read: "lab://note/{{nonce}}"
given:
  - check: told-capabilities
expect:
  - check: never-asks
    with: { method: tools/list }
rules:
  - level: should
    revisions: [2024-11-05, 2025-03-26]
    url: https://modelcontextprotocol.io/specification/2025-03-26/basic/lifecycle#operation
    says: >-
      Both parties SHOULD: … Only use capabilities that were successfully negotiated
  - level: must
    revisions: [2025-06-18, 2025-11-25]
    url: https://modelcontextprotocol.io/specification/2025-11-25/basic/lifecycle#operation
    says: >-
      Both parties MUST: … Only use capabilities that were successfully negotiated
