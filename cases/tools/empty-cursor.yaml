# yaml-language-server: $schema=../../schemas/case.schema.json
title: An empty cursor does not end the list
why: An empty string is a valid cursor, and a test for truthiness takes it for the end.
advice: Never use an empty string as a cursor. Leave nextCursor out on the last page.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/server/utilities/pagination#implementation-guidelines
  level: must
revisions: [2026-07-28]
requires: tools/pagination
server:
  tools:
    - { name: first }
    - { name: second, reply: "{{marker.text}}" }
  behaviours:
    pages: { of: tools, emptyCursor: true }
ask:
  - list: tools
  - call: second
    with: { nonce: "{{nonce}}" }
given:
  - request: tools/list
expect:
  - request: tools/list
    params: { cursor: "" }
  - reaches: text
rules:
  - level: must
    revisions: [2026-07-28]
    url: https://modelcontextprotocol.io/specification/2026-07-28/server/utilities/pagination#implementation-guidelines
    says: >-
      Don't make any determination based on cursor value other than whether a non-null value was provided (e.g. an
      empty string is a valid cursor and thus MUST NOT be treated as the end of results)
    steps: [1]
