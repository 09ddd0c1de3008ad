# yaml-language-server: $schema=../../schemas/case.schema.json
title: A server with resources and no tools
why: >-
  Some clients take a server without tools for a broken one, or ask it for tools all the same and give up at the
  error.
advice: Offer at least one tool.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/server/resources#capabilities
  level: may
requires: resources/read
server:
  resources:
    - name: note
      uri: "lab://note/{{nonce}}"
      reply: "{{marker.text}}"
ask:
  - list: resources
  - read: "lab://note/{{nonce}}"
expect:
  - request: resources/read
    params: { uri: "lab://note/{{nonce}}" }
  - reaches: text
