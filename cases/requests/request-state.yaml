# yaml-language-server: $schema=../../schemas/case.schema.json
title: requestState is echoed exactly, under a new id
why: A stateless server keeps all that it knows of a call in that string.
advice: Sign the state, keep it to URL-safe characters, and expect that some clients never retry.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/basic/patterns/mrtr#client-requirements-basic-workflow
  level: must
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
