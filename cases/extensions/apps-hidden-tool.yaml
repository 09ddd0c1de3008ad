# yaml-language-server: $schema=../../schemas/case.schema.json
title: A tool for an app alone is not offered to the model
why: >-
  A host with MCP Apps must hide such a tool. The extension does not bind a client without it, which may show the tool
  like any other.
advice: List tools for the app alone only to a client that declares the extension.
spec:
  url: https://github.com/modelcontextprotocol/ext-apps/blob/main/specification/2026-01-26/apps.mdx#visibility
  level: must
needs: model
server:
  tools:
    - { name: echo, reply: "{{marker.text}}" }
    - name: refresh
      extra: { _meta: { ui: { visibility: [app] } } }
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}" }
given:
  - check: offered
    with: { tool: echo }
expect:
  - check: withheld
    with: { tool: refresh }
rules:
  - level: must
    url: https://github.com/modelcontextprotocol/ext-apps/blob/main/specification/2026-01-26/apps.mdx#visibility
    says: >-
      Host MUST NOT include tools in the agent's tool list when their visibility does not include "model" (e.g.,
      visibility: ["app"])
    when:
      - { check: declares, with: { capability: extensions.io.modelcontextprotocol/ui } }
      - { check: offered, with: { tool: refresh } }
