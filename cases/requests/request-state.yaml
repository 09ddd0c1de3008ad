# yaml-language-server: $schema=../../schemas/case.schema.json
title: requestState is echoed exactly, under a new id
why: A stateless server keeps all that it knows of a call in that string.
advice: >-
  Sign the state and keep it to URL-safe characters. Send it only with a question, and expect that some clients never
  retry.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/basic/patterns/mrtr#client-requirements-basic-workflow
  level: must
tags: [http-too]
revisions: [2026-07-28]
server:
  tools:
    - { name: echo, reply: "{{marker.text}}" }
  behaviours:
    request-state: { rounds: 1 }
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}" }
given:
  - request: tools/call
    params: { name: echo, arguments: { nonce: "{{nonce}}" } }
expect:
  - check: state-echoed
  - reaches: text
# No client has to retry. These bind one that does.
rules:
  - level: must
    revisions: [2026-07-28]
    url: https://modelcontextprotocol.io/specification/2026-07-28/basic/patterns/mrtr#client-requirements-basic-workflow
    says: >-
      If an InputRequiredResult contains the requestState field, the client MUST echo back the exact value of that
      field when retrying the original request.
    steps: [1]
    when:
      - { check: retried, with: { fault: other-state } }
  - level: must
    revisions: [2026-07-28]
    url: https://modelcontextprotocol.io/specification/2026-07-28/basic/patterns/mrtr#client-requirements-basic-workflow
    says: The JSON-RPC id MUST be different between the initial request and the retry, as they are independent requests.
    steps: [1]
    when:
      - { check: retried, with: { fault: same-id } }
