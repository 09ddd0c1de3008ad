# yaml-language-server: $schema=../../schemas/case.schema.json
title: A missing resource is reported as missing, and the run goes on
why: >-
  A resource can vanish between the listing and the read, and the model has to learn why. The spec leaves this open,
  so either answer is allowed.
advice: Keep a listed resource readable where you can. The model may not be shown the error's message.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/server/resources#error-handling
  level: convention
requires: resources/read
server:
  tools:
    - { name: echo }
  resources:
    - name: note
      uri: "lab://note/{{nonce}}"
      error: { code: -32002, message: "Resource not found: {{marker.message}}" }
    - { name: next, uri: "lab://next/{{nonce}}", reply: "{{marker.next}}" }
ask:
  - list: resources
  - read: "lab://note/{{nonce}}"
  - read: "lab://next/{{nonce}}"
expect:
  - check: failure-reported
    with: { marker: message }
  - reaches: next
