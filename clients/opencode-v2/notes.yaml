# yaml-language-server: $schema=../../schemas/notes.schema.json
- cases: [version/2026-07-28]
  by: the lab
  text: It speaks this revision with protocol set to auto, as in the profile negotiate.
