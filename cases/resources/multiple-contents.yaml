# yaml-language-server: $schema=../../schemas/case.schema.json
title: One read with several contents
why: >-
  A read of a folder returns several files, and a client that keeps only the first loses the others. The spec leaves
  this open, so either answer is allowed.
advice: Return one content for each read.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/server/resources#reading-resources
  level: convention
requires: resources/read
server:
  tools:
    - { name: echo }
  resources:
    - name: note
      uri: "lab://note/{{nonce}}"
      reply:
        contents:
          - { uri: "lab://note/{{nonce}}/a", text: "{{marker.first}}" }
          - { uri: "lab://note/{{nonce}}/b", text: "{{marker.second}}" }
ask:
  - list: resources
  - read: "lab://note/{{nonce}}"
expect:
  - reaches: first
  - reaches: second
