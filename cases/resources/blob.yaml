# yaml-language-server: $schema=../../schemas/case.schema.json
title: A binary resource
why: Clients pass a blob on, save it to a file or drop it.
advice: Offer a tool that returns the image as an image block.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/server/resources#binary-content
  level: may
server:
  tools:
    - { name: echo }
  resources:
    - name: note
      uri: "lab://note/{{nonce}}"
      mimeType: image/png
      reply:
        contents: [{ uri: "lab://note/{{nonce}}", mimeType: image/png, blob: "{{png.blob}}" }]
ask:
  - list: resources
  - read: "lab://note/{{nonce}}"
expect:
  - reaches: blob
