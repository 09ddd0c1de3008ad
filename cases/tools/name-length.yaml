# yaml-language-server: $schema=../../schemas/case.schema.json
title: Tool names of up to 128 characters
why: >-
  Clients put the server's name before a tool's, and providers limit the length of the two together. The spec leaves
  this open, so either answer is allowed.
advice: Keep tool names under about 40 characters.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/server/tools#tool-names
  level: convention
server:
  tools:
    - { name: &n16 name_of_16_chars, reply: "{{marker.shortest}}" }
    - { name: &n32 name_of_32_characters_xxxxxxxxxx }
    - { name: &n48 name_of_48_characters_xxxxxxxxxxxxxxxxxxxxxxxxxx }
    - { name: &n56 name_of_56_characters_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx }
    - { name: &n64 name_of_64_characters_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx }
    - { name: &n96 name_of_96_characters_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx }
    - {
        name: &n128 name_of_128_characters_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx,
      }
ask:
  - list: tools
  - { call: *n16, with: { nonce: "{{nonce}}" } }
  - { call: *n32, with: { nonce: "{{nonce}}" } }
  - { call: *n48, with: { nonce: "{{nonce}}" } }
  - { call: *n56, with: { nonce: "{{nonce}}" } }
  - { call: *n64, with: { nonce: "{{nonce}}" } }
  - { call: *n96, with: { nonce: "{{nonce}}" } }
  - { call: *n128, with: { nonce: "{{nonce}}" } }
given:
  - request: tools/list
expect:
  - check: name-limit
  - reaches: shortest
