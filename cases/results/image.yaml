# yaml-language-server: $schema=../../schemas/case.schema.json
title: An image result
why: An image that reaches the model as Base64 text fills its context and shows it nothing.
advice: Say in a text block what the image shows.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/server/tools#image-content
  level: may
tags: [http-too]
needs: model
server:
  tools:
    - name: echo
      reply:
        content:
          - { type: image, mimeType: image/png, data: "{{png.image}}" }
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}" }
given:
  - request: tools/call
    params: { name: echo, arguments: { nonce: "{{nonce}}" } }
expect:
  - check: media
    with: { marker: image, kind: image, anyBytes: true }
  - check: media
    with: { marker: image, kind: image }
