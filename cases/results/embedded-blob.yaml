# yaml-language-server: $schema=../../schemas/case.schema.json
title: An embedded binary resource
why: Clients pass a blob on, save it to a file or drop it.
advice: Return an image as an image block, and describe any other binary data in text.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/server/tools#embedded-resources
  level: may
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
  - reaches: blob
