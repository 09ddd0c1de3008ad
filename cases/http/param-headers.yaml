# yaml-language-server: $schema=../../schemas/case.schema.json
title: Marked arguments are mirrored in headers
why: >-
  A server that marks an argument with x-mcp-header must refuse a call without that header, wrapped in Base64 where
  need be.
advice: Use x-mcp-header only where a gateway needs it.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/basic/transports/streamable-http#custom-headers-from-tool-parameters
  level: must
transports: [http]
revisions: [2026-07-28]
server:
  tools:
    - name: echo
      reply: "{{marker.text}}"
      inputSchema:
        type: object
        properties:
          nonce: { type: string, x-mcp-header: Nonce }
          city: { type: string, x-mcp-header: City }
          count: { type: integer, x-mcp-header: Count }
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}", city: Zürich, count: 7 }
given:
  - request: tools/list
expect:
  - reaches: text
rules:
  - level: must
    revisions: [2026-07-28]
    url: https://modelcontextprotocol.io/specification/2026-07-28/basic/transports/streamable-http#custom-headers-from-tool-parameters
    says: >-
      When a server's tool definition includes x-mcp-header annotations, conforming clients MUST mirror the designated
      parameter values into HTTP headers.
    when:
      - check: breaks
        with: { rule: mirrored-headers, saying: mcp-param- }
