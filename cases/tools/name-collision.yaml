# yaml-language-server: $schema=../../schemas/case.schema.json
title: Names that differ only in a dot
why: >-
  A client that turns dots into underscores gives a.b and a_b one name, and then loses one or calls the wrong one. The
  spec leaves this open, so either answer is allowed.
advice: Make names differ in their letters, not only in their punctuation.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/server/tools#tool-names
  level: convention
server:
  tools:
    - { name: a.b, reply: "{{marker.dot}}" }
    - { name: a_b, reply: "{{marker.underscore}}" }
ask:
  - list: tools
  - call: a.b
    with: { nonce: "{{nonce}}" }
  - call: a_b
    with: { nonce: "{{nonce}}" }
given:
  - request: tools/list
expect:
  - reaches: dot
  - reaches: underscore
