# yaml-language-server: $schema=../../schemas/notes.schema.json
- cases: [lifecycle/progress-extends-timeout]
  by: the lab
  text: Progress extends the timeout with resetTimeoutOnProgress, as in the profile opt-in.
