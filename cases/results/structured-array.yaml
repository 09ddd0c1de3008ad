# yaml-language-server: $schema=../../schemas/case.schema.json
title: structuredContent that is an array
why: 2026-07-28 allows any JSON value there, and a client built for earlier revisions expects an object.
advice: Wrap a list in an object, and return the same JSON in a text block too.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/server/tools#structured-content
  level: may
tags: [http-too]
revisions: [2026-07-28]
server:
  tools:
    - name: echo
      reply: { content: [], structuredContent: ["{{marker.data}}", 2] }
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}" }
given:
  - request: tools/call
    params: { name: echo, arguments: { nonce: "{{nonce}}" } }
expect:
  - reaches: data
