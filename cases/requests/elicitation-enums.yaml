# yaml-language-server: $schema=../../schemas/case.schema.json
title: A form with titled and multiple choices
why: These forms of enum came in 2025-11-25, and an older client refuses the whole form.
advice: Use a plain enum of strings where you can.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/client/elicitation#requested-schema
  level: may
revisions: [2025-11-25, 2026-07-28]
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
