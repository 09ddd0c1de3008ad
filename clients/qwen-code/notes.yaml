# yaml-language-server: $schema=../../schemas/notes.schema.json
- cases: [prompts/image, prompts/embedded-resource]
  by: the lab
  text: The client refuses a prompt that does not begin with text, and exits with a failing status.
