# yaml-language-server: $schema=../../schemas/case.schema.json
title: A resource with ttlMs 0 is read again
why: A client that caches past the stated time shows the model stale data.
advice: Put a version in the URI of content that changes.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/server/utilities/caching#time-to-live-ttl-field
  level: should
revisions: [2026-07-28]
server:
  tools:
    - { name: echo }
  resources:
    - name: note
      uri: "lab://note/{{nonce}}"
      reply: "{{marker.first}}"
      later: "{{marker.second}}"
ask:
  - list: resources
  - read: "lab://note/{{nonce}}"
  - read: "lab://note/{{nonce}}"
given:
  - reaches: first
expect:
  - reaches: second
rules:
  - level: should
    revisions: [2026-07-28]
    url: https://modelcontextprotocol.io/specification/2026-07-28/server/utilities/caching#freshness-calculation
    says: Once the TTL expires, the response is stale and the client SHOULD re-fetch on next access.
