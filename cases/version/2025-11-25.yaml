# yaml-language-server: $schema=../../schemas/case.schema.json
title: A server that speaks only 2025-11-25
why: >-
  Servers stay on the revision of the SDK that they were built with, and a client that has dropped it cannot use them.
advice: Speak every revision that your SDK offers, and answer initialize with the client's own where you can.
spec:
  url: https://modelcontextprotocol.io/specification/2025-11-25/basic/lifecycle#version-negotiation
  level: may
tags: [each-transport]
server:
  speaks: [2025-11-25]
  tools:
    - { name: echo, reply: "{{marker.text}}" }
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}" }
expect:
  - reaches: text
