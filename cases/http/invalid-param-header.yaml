# yaml-language-server: $schema=../../schemas/case.schema.json
title: A tool with an invalid x-mcp-header is dropped
why: A client must leave such a tool out, and keep the others.
advice: Mark only strings, booleans and integers, with names that are valid in a header.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/server/tools#x-mcp-header
  level: must
transports: [http]
revisions: [2026-07-28]
server:
  tools:
    - { name: echo, reply: "{{marker.text}}" }
    - name: invalid
      inputSchema: { type: object, properties: { nonce: { type: string, x-mcp-header: Not A Token } } }
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}" }
  - call: invalid
    with: { nonce: "{{nonce}}" }
given:
  - reaches: text
expect:
  - check: withheld
    with: { tool: invalid }
rules:
  - level: must
    revisions: [2026-07-28]
    url: https://modelcontextprotocol.io/specification/2026-07-28/basic/transports/streamable-http#schema-extension
    says: >-
      Clients using the Streamable HTTP transport MUST reject tool definitions where any x-mcp-header value violates
      these constraints.
