# yaml-language-server: $schema=../../schemas/case.schema.json
title: A form with titled and multiple choices
why: These forms of enum came in 2025-11-25, and an older client refuses the whole form.
advice: Use a plain enum of strings where you can.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/client/elicitation#requested-schema
  level: should
tags: [http-too]
revisions: [2025-11-25, 2026-07-28]
capability: elicitation.form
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
          required: [plain, titled, several]
          properties:
            plain: { type: string, enum: [red, green] }
            titled: { type: string, oneOf: [{ const: s, title: Small }, { const: l, title: Large }] }
            several: { type: array, items: { type: string, enum: [a, b, c] } }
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
    revisions: [2025-11-25, 2026-07-28]
    url: https://modelcontextprotocol.io/specification/2026-07-28/client/elicitation#form-mode-security
    says: Clients SHOULD validate all responses against the provided schema
    steps: [1]
    when:
      - { check: answered, with: { result: { action: accept } } }
