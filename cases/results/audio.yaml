# yaml-language-server: $schema=../../schemas/case.schema.json
title: An audio result
why: Few models take audio, so most clients drop it or save it to a file.
advice: Return a transcript beside the audio.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/server/tools#audio-content
  level: may
tags: [http-too]
revisions: [2025-03-26, 2025-06-18, 2025-11-25, 2026-07-28]
needs: model
server:
  tools:
    - name: echo
      reply:
        content:
          - { type: audio, mimeType: audio/wav, data: "{{wav.audio}}" }
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}" }
given:
  - request: tools/call
    params: { name: echo, arguments: { nonce: "{{nonce}}" } }
expect:
  - check: media
    with: { marker: audio, kind: audio, anyBytes: true }
  - check: media
    with: { marker: audio, kind: audio }
