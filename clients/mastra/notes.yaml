# yaml-language-server: $schema=../../schemas/notes.schema.json
- cases: [lifecycle/instructions*, lifecycle/progress*, extensions/tasks]
  by: the lab
  text: This is behind a setting, which the profile opt-in turns on.
