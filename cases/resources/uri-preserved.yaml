# yaml-language-server: $schema=../../schemas/case.schema.json
title: A URI comes back exactly as it was listed
why: >-
  A client that parses a URI and writes it again changes its case and escapes, and the server no longer knows it. The
  spec leaves this open, so either answer is allowed.
advice: Use lower-case URIs that need no escapes, and normalise one before you look it up.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/server/resources#reading-resources
  level: convention
requires: resources/read
server:
  tools:
    - { name: echo }
  resources:
    - name: note
      uri: &uri "lab://Host.Example/Some%20Dir/%7efile%2Fname/{{nonce}}?b=2&a=1+1"
      reply: "{{marker.text}}"
ask:
  - list: resources
  - read: *uri
expect:
  - request: resources/read
    params: { uri: *uri }
  - reaches: text
