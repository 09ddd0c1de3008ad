# yaml-language-server: $schema=../../schemas/case.schema.json
title: A resource template is listed, expanded and read
why: A resource that exists only as a template is invisible in a client that never lists templates.
advice: Offer a tool that takes the same parameters.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/server/resources#resource-templates
  level: may
requires: resources/read
server:
  tools:
    - { name: echo }
  templates:
    - { name: notes, uriTemplate: "lab://note/{id}" }
  resources:
    - name: note
      uri: "lab://note/{{nonce}}"
      unlisted: true
      reply: "{{marker.text}}"
ask:
  - list: templates
  - read: "lab://note/{{nonce}}"
expect:
  - request: resources/templates/list
  - check: listed-and-read
    with: { marker: text, method: resources/templates/list }
