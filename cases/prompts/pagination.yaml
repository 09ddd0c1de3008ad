# yaml-language-server: $schema=../../schemas/case.schema.json
title: A prompt on page three of the list
why: A client that reads only the first page never shows the other prompts.
advice: Send all prompts on one page.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/server/utilities/pagination#implementation-guidelines
  level: should
requires: prompts/get
server:
  tools:
    - { name: echo }
  prompts:
    - { name: first }
    - { name: second }
    - { name: third, arguments: [], reply: "{{marker.text}}" }
  behaviours:
    pages: { of: prompts }
ask:
  - list: prompts
  - prompt: third
expect:
  - request: prompts/list
    params: { cursor: page-3 }
  - reaches: text
rules:
  - level: should
    url: https://modelcontextprotocol.io/specification/2026-07-28/server/utilities/pagination#implementation-guidelines
    says: >-
      Clients SHOULD: … Treat a missing nextCursor as the end of results … Support both paginated and non-paginated flows
    steps: [1]
    when:
      - request: prompts/list
