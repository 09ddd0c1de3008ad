# yaml-language-server: $schema=../../schemas/case.schema.json
title: The server asks the user to open a URL
why: It is the only way to ask for a secret or a payment without the client seeing it.
advice: Where the client does not declare it, return the URL in a text result.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/client/elicitation#url-mode-elicitation-requests
  level: may
tags: [http-too]
revisions: [2025-11-25, 2026-07-28]
capability: elicitation.url
server:
  tools:
    - { name: echo, reply: "{{marker.text}}" }
  behaviours:
    ask-client:
      method: elicitation/create
      params: { mode: url, message: Please sign in., url: "https://lab.invalid/sign-in", elicitationId: sign-in }
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}" }
given:
  - request: tools/call
    params: { name: echo, arguments: { nonce: "{{nonce}}" } }
expect:
  - check: answered
    with: { result: { action: accept } }
  - reaches: text
