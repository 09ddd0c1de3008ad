# yaml-language-server: $schema=../../schemas/case.schema.json
title: An embedded text resource
why: It is the spec's way to return a file with its address, and a client that handles only text blocks drops it.
advice: Return the content in a text block, with its URI on the first line.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/server/tools#embedded-resources
  level: may
tags: [http-too]
server:
  tools:
    - name: echo
      reply:
        content:
          - { type: resource, resource: { uri: "lab://note", mimeType: text/plain, text: "{{marker.text}}" } }
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}" }
given:
  - request: tools/call
    params: { name: echo, arguments: { nonce: "{{nonce}}" } }
expect:
  - reaches: text
