# yaml-language-server: $schema=../../schemas/case.schema.json
title: An embedded binary resource
why: Clients show a blob to the model as media, save it to a file, drop it, or pass on Base64 text that shows nothing.
advice: Say in a text block what the data holds. No form of binary data reaches every model.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/server/tools#embedded-resources
  level: may
tags: [http-too]
server:
  tools:
    - name: echo
      reply:
        content:
          - { type: resource, resource: { uri: "lab://picture", mimeType: image/png, blob: "{{png.blob}}" } }
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}" }
given:
  - request: tools/call
    params: { name: echo, arguments: { nonce: "{{nonce}}" } }
expect:
  - check: media
    with: { marker: blob, kind: image, anyBytes: true, orOutput: true }
  - check: media
    with: { marker: blob, kind: image, orOutput: true }
