# yaml-language-server: $schema=../../schemas/case.schema.json
title: A prompt with an embedded resource
why: A client that reads only text messages drops the file that the prompt is about.
advice: Put the content in a text message.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/server/prompts#embedded-resources
  level: may
requires: prompts/get
server:
  tools:
    - { name: echo }
  prompts:
    - name: greet
      arguments: []
      reply:
        messages:
          - role: user
            content: { type: resource, resource: { uri: "lab://note", mimeType: text/plain, text: "{{marker.text}}" } }
ask:
  - list: prompts
  - prompt: greet
expect:
  - reaches: text
