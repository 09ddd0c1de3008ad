# yaml-language-server: $schema=../../schemas/case.schema.json
title: The server asks the user to fill in a form
why: A form lets a tool ask for what it lacks in the middle of a call.
advice: Accept the same values as tool arguments, and say in an error which are missing.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/client/elicitation#form-mode-elicitation-requests
  level: should
tags: [http-too]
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
# Forms are optional, and a user may decline one. What a client does send has to fit the form.
rules:
  - level: should
    revisions: [2025-06-18]
    url: https://modelcontextprotocol.io/specification/2025-06-18/client/elicitation#security-considerations
    says: Both parties SHOULD validate elicitation content against the provided schema
    steps: [1]
    when:
      - { check: answered, with: { result: { action: accept } } }
  - level: should
    revisions: [2025-11-25, 2026-07-28]
    url: https://modelcontextprotocol.io/specification/2026-07-28/client/elicitation#form-mode-security
    says: Clients SHOULD validate all responses against the provided schema
    steps: [1]
    when:
      - { check: answered, with: { result: { action: accept } } }
