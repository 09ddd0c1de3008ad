# yaml-language-server: $schema=../../schemas/case.schema.json
title: A tool on page three of the list
why: A client that reads only the first page loses the other tools without a word.
advice: Send all tools on one page unless there are very many, and put those that matter first.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/server/utilities/pagination#implementation-guidelines
  level: should
server:
  tools:
    - { name: first }
    - { name: second }
    - { name: third, reply: "{{marker.text}}" }
  behaviours:
    pages: { of: tools }
ask:
  - list: tools
  - call: third
    with: { nonce: "{{nonce}}" }
given:
  - request: tools/list
expect:
  - request: tools/list
    params: { cursor: page-3 }
  - reaches: text
rules:
  - level: should
    url: https://modelcontextprotocol.io/specification/2026-07-28/server/utilities/pagination#implementation-guidelines
    says: >-
      Clients SHOULD: … Treat a missing nextCursor as the end of results … Support both paginated and non-paginated flows
    steps: [1]
