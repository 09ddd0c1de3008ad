# yaml-language-server: $schema=../../schemas/notes.schema.json
- cases: [requests/elicitation-defaults]
  by: the lab
  text: Defaults are filled in with applyDefaults, as in the profile opt-in. Without it, that is left to the application's form.
- cases: [lifecycle/instructions*, lifecycle/progress*, extensions/tasks]
  by: the lab
  text: This is behind a setting, which the profile opt-in turns on.
