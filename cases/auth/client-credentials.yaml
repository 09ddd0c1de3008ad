# yaml-language-server: $schema=../../schemas/case.schema.json
title: Client credentials, with no person
why: A job that runs by itself has nobody to approve it in a browser. This is an extension.
advice: Offer the sign-in by browser as well. For a job that has neither, issue a narrow token that can be revoked.
spec:
  url: https://modelcontextprotocol.io/extensions/auth/oauth-client-credentials
  level: may
transports: [http]
server:
  auth: { identity: client-credentials }
  tools:
    - { name: echo, reply: "{{marker.text}}" }
ask:
  - list: tools
  - call: echo
    with: { nonce: "{{nonce}}" }
expect:
  - check: oauth-step
    with: { step: token, params: { grant_type: client_credentials } }
  - check: signed-in
  - reaches: text
