# yaml-language-server: $schema=../../schemas/case.schema.json
title: Tool names with a dot, a hyphen and capitals
why: >-
  The spec allows all three, and most providers refuse a dot, so a client has to rename the tool and map it back. The
  spec leaves this open, so either answer is allowed.
advice: Use only letters, digits and underscores in tool names.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/server/tools#tool-names
  level: convention
server:
  tools:
    - { name: files.read, reply: "{{marker.dot}}" }
    - { name: files-write, reply: "{{marker.hyphen}}" }
    - { name: getUserName, reply: "{{marker.capitals}}" }
ask:
  - list: tools
  - call: files.read
    with: { nonce: "{{nonce}}" }
  - call: files-write
    with: { nonce: "{{nonce}}" }
  - call: getUserName
    with: { nonce: "{{nonce}}" }
given:
  - request: tools/list
expect:
  - reaches: dot
  - reaches: hyphen
  - reaches: capitals
