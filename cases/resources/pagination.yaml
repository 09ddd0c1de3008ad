# yaml-language-server: $schema=../../schemas/case.schema.json
title: A resource on page three of the list
why: A client that reads only the first page never shows the other resources.
advice: Send all resources on one page. If there are too many, offer a search tool for the rest.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/server/utilities/pagination#implementation-guidelines
  level: should
requires: resources/read
server:
  tools:
    - { name: echo }
  resources:
    - { name: first, uri: "lab://first" }
    - { name: second, uri: "lab://second" }
    - name: note
      uri: "lab://note/{{nonce}}"
      reply: "{{marker.text}}"
  behaviours:
    pages: { of: resources }
ask:
  - list: resources
  - read: "lab://note/{{nonce}}"
expect:
  - request: resources/list
    params: { cursor: page-3 }
  - check: listed-and-read
    with: { marker: text, method: resources/list, cursor: page-3 }
rules:
  - level: should
    url: https://modelcontextprotocol.io/specification/2026-07-28/server/utilities/pagination#implementation-guidelines
    says: >-
      Clients SHOULD: … Treat a missing nextCursor as the end of results … Support both paginated and non-paginated flows
    steps: [1]
    when:
      - request: resources/list
