# yaml-language-server: $schema=../../schemas/case.schema.json
title: A resource is read again after an update
why: Without a subscription, a client goes on with the content that it first read.
advice: Return fresh data from a tool. Do not count on a client to hear of a change.
spec:
  url: https://modelcontextprotocol.io/specification/2026-07-28/server/resources#subscriptions
  level: may
requires: resources/read
server:
  tools:
    - { name: touch }
  resources:
    - name: note
      uri: "lab://note/{{nonce}}"
      reply: Before.
      later: After.
  behaviours:
    update-resource: { on: touch, uri: "lab://note/{{nonce}}" }
ask:
  - list: tools
  - list: resources
  - subscribe: "lab://note/{{nonce}}"
  - read: "lab://note/{{nonce}}"
  - call: touch
    with: { nonce: "{{nonce}}" }
given:
  - request: tools/call
    params: { name: touch, arguments: { nonce: "{{nonce}}" } }
expect:
  - check: subscribed
    with: { uri: "lab://note/{{nonce}}" }
  - check: asked-again
    with: { method: resources/read, after: notifications/resources/updated }
