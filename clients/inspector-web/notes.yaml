# yaml-language-server: $schema=../../schemas/notes.schema.json
- cases: [version/2026-07-28]
  by: the lab
  text: It speaks this revision with the protocol era set to auto, as in the profile negotiate.
