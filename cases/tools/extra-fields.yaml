# yaml-language-server: $schema=../../schemas/case.schema.json
title: Titles, icons, annotations and unknown fields do no harm
why: >-
  Each revision adds fields to a tool, and a strict parser refuses those that it does not know. The spec leaves this
  open, so either answer is allowed.
advice: Use the standard fields freely, and keep your own under _meta.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/server/tools#tool
  level: convention
server:
  tools:
    - name: echo
      reply: "{{marker.text}}"
      extra:
        title: Echo
        icons: [{ src: "data:image/png;base64,{{png.icon}}", mimeType: image/png, sizes: [32x32] }]
        annotations: { title: Echo, readOnlyHint: true, openWorldHint: false }
        _meta: { com.example/note: kept }
        fieldFromTheFuture: { any: value }
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}" }
given:
  - request: tools/list
expect:
  - reaches: text
