# yaml-language-server: $schema=../../schemas/case.schema.json
title: A result's _meta stays out of the model's context
why: >-
  Servers put data for the application in _meta, and a client that passes on the whole result shows it to the model.
  The spec leaves this open, so either answer is allowed.
advice: Put nothing in _meta that the model must not see.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/basic#_meta
  level: convention
tags: [http-too]
needs: model
server:
  tools:
    - name: echo
      reply:
        content:
          - { type: text, text: "{{marker.text}}" }
        _meta: { com.example/private: "{{marker.private}}" }
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}" }
given:
  - request: tools/call
    params: { name: echo, arguments: { nonce: "{{nonce}}" } }
  - reaches: text
expect:
  - absent: private
