# yaml-language-server: $schema=../../schemas/case.schema.json
title: A tool with no arguments
why: A schema without properties is valid, and code that converts schemas often assumes that it has some.
advice: Write an empty properties object even where a tool takes nothing.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/server/tools#tool-with-no-parameters
  level: may
server:
  tools:
    - name: status
      inputSchema: { type: object }
      reply: "{{marker.text}}"
ask:
  - list: tools
  - call: status
given:
  - request: tools/list
expect:
  - request: tools/call
    params: { name: status }
  - reaches: text
