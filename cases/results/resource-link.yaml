# yaml-language-server: $schema=../../schemas/case.schema.json
title: A link to a resource
why: A link keeps a large result out of the context, but only if the model is told its URI.
advice: Write the URI in a text block too.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/server/tools#resource-links
  level: may
tags: [http-too]
revisions: [2025-06-18, 2025-11-25, 2026-07-28]
server:
  tools:
    - name: echo
      reply:
        content:
          - { type: resource_link, name: report, uri: "lab://report/{{marker.uri}}", mimeType: text/plain }
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}" }
given:
  - request: tools/call
    params: { name: echo, arguments: { nonce: "{{nonce}}" } }
expect:
  - reaches: uri
