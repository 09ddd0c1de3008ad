# yaml-language-server: $schema=../../schemas/case.schema.json
title: A client secret in a Basic header
why: A provider may answer a registration with a secret, and take it only in a Basic header.
advice: Register clients as public ones, and take a secret either way.
spec:
  url: https://www.rfc-editor.org/rfc/rfc6749#section-2.3.1
  level: may
transports: [http]
requires: auth/dynamic-registration
server:
  auth: { secret: basic }
  tools:
    - { name: echo, reply: "{{marker.text}}" }
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}" }
given:
  - check: oauth-step
    with: { step: register }
expect:
  - check: oauth-step
    with: { step: token }
  - check: signed-in
  - reaches: text
