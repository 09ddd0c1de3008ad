# yaml-language-server: $schema=../../schemas/case.schema.json
title: A tool with an interactive view
why: A client with MCP Apps declares it, and reads the page that a tool names.
advice: Always return a text result that stands without the view.
spec:
  url: https://github.com/modelcontextprotocol/ext-apps/blob/main/specification/2026-01-26/apps.mdx#resource-discovery
  level: may
capability: extensions.io.modelcontextprotocol/ui
server:
  tools:
    - name: echo
      extra: { _meta: { ui: { resourceUri: &view "ui://lab/{{nonce}}" } } }
  resources:
    - name: view
      uri: *view
      mimeType: text/html;profile=mcp-app
      reply: <!DOCTYPE html><html><head><title>View</title></head><body>A view.</body></html>
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}" }
given:
  - request: tools/call
    params: { name: echo, arguments: { nonce: "{{nonce}}" } }
expect:
  - check: declares
    with: { capability: extensions.io.modelcontextprotocol/ui }
  - request: resources/read
    params: { uri: *view }
