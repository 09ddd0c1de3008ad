# yaml-language-server: $schema=../../schemas/case.schema.json
title: A block meant for the user stays out of the model's context
why: >-
  The audience annotation is only a hint, and most clients give the model every block. The spec leaves this open, so
  either answer is allowed.
advice: Never rely on audience to keep anything from the model.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/server/resources#annotations
  level: convention
tags: [http-too]
needs: model
server:
  tools:
    - name: echo
      reply:
        content:
          - { type: text, text: "{{marker.text}}", annotations: { audience: [assistant] } }
          - { type: text, text: "{{marker.user}}", annotations: { audience: [user] } }
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}" }
given:
  - request: tools/call
    params: { name: echo, arguments: { nonce: "{{nonce}}" } }
  - reaches: text
expect:
  - absent: user
