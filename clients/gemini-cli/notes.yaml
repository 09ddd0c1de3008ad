# yaml-language-server: $schema=../../schemas/notes.schema.json
- cases: [prompts/image, prompts/embedded-resource]
  by: the lab
  text: The client refuses a prompt that does not begin with text, and exits with a failing status.
- cases: [http/legacy-sse-fallback]
  by: the lab
  text: It falls back only where the server's entry names no type, as in the profile bare-url.
- cases: [auth/step-up]
  by: the lab
  text: To sign in again it registers anew with an empty redirect_uris, which the authorization server refuses.
- cases: [auth/refresh-rotation]
  by: the lab
  text: It refreshes twice at once with one refresh token, and gives up when the second is refused. The test's tokens last 4 s.
