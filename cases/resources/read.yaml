# yaml-language-server: $schema=../../schemas/case.schema.json
title: Read a resource
why: Data that a server offers only as a resource is out of reach in a client that never reads one.
advice: Offer a tool that returns the same data wherever the model has to have it.
spec: { url: "https://modelcontextprotocol.io/specification/2026-07-28/server/resources#reading-resources", level: may }
tags: [each-transport]
server:
  tools:
    - { name: echo, reply: "{{marker.tool}}" }
  prompts:
    - { name: greet, reply: "{{marker.prompt}}" }
  resources:
    - { name: note, uri: "lab://note/{{nonce}}", reply: "{{marker.resource}}" }
ask:
  - list: resources
  - read: "lab://note/{{nonce}}"
expect:
  - request: resources/list
  - request: resources/read
    params: { uri: "lab://note/{{nonce}}" }
  - reaches: resource
