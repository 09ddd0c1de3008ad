# yaml-language-server: $schema=../../schemas/case.schema.json
title: A tool that runs as a task
why: >-
  A task lets long work outlive its request. 2025-11-25 and the later extension have different designs, and each
  client meets that of its revision.
advice: Make a task optional, and run the tool directly for a client that does not ask for one.
spec:
  url: https://modelcontextprotocol.io/extensions/tasks/overview
  level: may
revisions: [2025-11-25, 2026-07-28]
capability: extensions.io.modelcontextprotocol/tasks
server:
  tools:
    - { name: echo, reply: "{{marker.text}}" }
  behaviours:
    tasks: true
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}" }
given:
  - request: tools/list
expect:
  - reaches: text
