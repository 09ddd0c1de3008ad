# yaml-language-server: $schema=../../schemas/notes.schema.json
- cases: [http/redirect-307]
  by: the lab
  text: Redirects are followed with the setting redirect, as in the profile opt-in.
