# yaml-language-server: $schema=../../schemas/case.schema.json
title: A binary resource
why: Clients show a blob to the model as media, save it to a file, drop it, or pass on Base64 text that shows nothing.
advice: Offer a tool that says in text what the data holds. No form of binary data reaches every model.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/server/resources#binary-content
  level: may
requires: resources/read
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
  - check: media
    with: { marker: blob, kind: image, anyBytes: true, orOutput: true }
  - check: media
    with: { marker: blob, kind: image, orOutput: true }
