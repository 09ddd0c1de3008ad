# yaml-language-server: $schema=../../schemas/notes.schema.json
- cases: [results/image, results/audio]
  by: the lab
  text: This is with an OpenAI-compatible provider. In a trial with an Anthropic one, media did arrive, though with other bytes.
- cases: [stdio/shutdown]
  by: the lab
  text: In some runs the server sees its stdin close, and in others it is killed first, so one result does not settle this.
