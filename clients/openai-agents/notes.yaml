# yaml-language-server: $schema=../../schemas/notes.schema.json
- cases: [results/structured-*, results/text-and-structured]
  by: the lab
  text: Structured content goes to the model with useStructuredContent, as in the profile opt-in.
