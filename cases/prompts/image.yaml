# yaml-language-server: $schema=../../schemas/case.schema.json
title: A prompt with an image
why: A client that turns a prompt into a line of text has nowhere to put an image.
advice: Write a prompt as text alone, and describe the image in it.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/server/prompts#image-content
  level: may
needs: model
requires: prompts/get
server:
  tools:
    - { name: echo }
  prompts:
    - name: greet
      arguments: []
      reply:
        messages:
          - { role: user, content: { type: image, mimeType: image/png, data: "{{png.image}}" } }
          - { role: user, content: { type: text, text: Describe the image. } }
ask:
  - list: prompts
  - prompt: greet
expect:
  - check: media
    with: { marker: image, kind: image, anyBytes: true }
  - check: media
    with: { marker: image, kind: image }
