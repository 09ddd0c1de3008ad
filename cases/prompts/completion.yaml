# yaml-language-server: $schema=../../schemas/case.schema.json
title: Completion of a prompt argument
why: Without completion, a user has to know the valid values of an argument.
advice: Name the valid values in the argument's description too.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/server/utilities/completion#requesting-completions
  level: may
revisions: [2025-03-26, 2025-06-18, 2025-11-25, 2026-07-28]
requires: prompts/get
server:
  tools:
    - { name: echo }
  prompts:
    - { name: greet }
  behaviours:
    completions: ["{{marker.value}}"]
ask:
  - list: prompts
  - { complete: greet, argument: nonce, value: "{{nonce}}" }
expect:
  - request: completion/complete
    params:
      ref: { type: ref/prompt, name: greet }
      argument: { name: nonce, value: "{{nonce}}" }
