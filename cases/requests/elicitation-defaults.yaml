# yaml-language-server: $schema=../../schemas/case.schema.json
title: A form's defaults are filled in
why: A user who accepts a form as it stands expects its defaults to be sent.
advice: Apply the defaults yourself to whatever the answer leaves out.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/client/elicitation#requested-schema
  level: should
tags: [http-too]
revisions: [2025-11-25, 2026-07-28]
requires: requests/elicitation-form
server:
  tools:
    - { name: echo, reply: "{{marker.text}}" }
  behaviours:
    ask-client:
      method: elicitation/create
      params:
        message: Please fill in the form.
        requestedSchema:
          type: object
          properties:
            name: { type: string, default: report }
            copies: { type: integer, default: 3 }
            colour: { type: boolean, default: true }
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}" }
given:
  - request: tools/call
    params: { name: echo, arguments: { nonce: "{{nonce}}" } }
expect:
  - check: answered
    with: { result: { action: accept, content: { name: report, copies: 3, colour: true } } }
# Defaults are optional. A client shows that it supports them by filling in the first.
rules:
  - level: should
    revisions: [2025-11-25, 2026-07-28]
    url: https://modelcontextprotocol.io/specification/2026-07-28/client/elicitation#requested-schema
    says: Clients that support defaults SHOULD pre-populate form fields with these values.
    when:
      - { check: answered, with: { result: { content: { name: report } } } }
