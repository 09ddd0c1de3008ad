# yaml-language-server: $schema=../../schemas/case.schema.json
title: A call that takes two rounds of input_required
why: A client that retries only once fails a tool that has a second question.
advice: Ask for all that you need in one round.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/basic/patterns/mrtr#client-requirements-basic-workflow
  level: may
revisions: [2026-07-28]
server:
  tools:
    - { name: echo, reply: "{{marker.text}}" }
  behaviours:
    request-state: { rounds: 2 }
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
