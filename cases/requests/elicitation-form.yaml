# yaml-language-server: $schema=../../schemas/case.schema.json
title: The server asks the user to fill in a form
why: A form lets a tool ask for what it lacks in the middle of a call.
advice: Accept the same values as tool arguments, and say in an error which are missing.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/client/elicitation#form-mode-elicitation-requests
  level: may
revisions: [2025-06-18, 2025-11-25, 2026-07-28]
capability: elicitation.form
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
          required: [name, agree]
          properties:
            name: { type: string }
            agree: { type: boolean }
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}" }
given:
  - request: tools/call
    params: { name: echo, arguments: { nonce: "{{nonce}}" } }
expect:
  - check: form-filled
  - reaches: text
