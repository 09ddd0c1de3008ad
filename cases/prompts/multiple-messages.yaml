# yaml-language-server: $schema=../../schemas/case.schema.json
title: A prompt of several messages keeps its roles
why: >-
  A worked example depends on which turns are the assistant's, and many clients merge them all into one user message.
  The spec leaves this open, so either answer is allowed.
advice: Write a prompt as one user message, with any example quoted inside it.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/server/prompts#promptmessage
  level: convention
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
          - { role: user, content: { type: text, text: "{{marker.question}}" } }
          - { role: assistant, content: { type: text, text: "{{marker.answer}}" } }
          - { role: user, content: { type: text, text: "{{marker.last}}" } }
ask:
  - list: prompts
  - prompt: greet
expect:
  - check: in-role
    with: { marker: question, role: user }
  - check: in-role
    with: { marker: answer, role: assistant }
  - check: in-role
    with: { marker: last, role: user }
