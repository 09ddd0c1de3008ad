# yaml-language-server: $schema=../../schemas/notes.schema.json
- cases: [results/embedded-blob, results/text-and-structured, resources/blob]
  by: the lab
  text: A result is printed whole with --output raw, as in the profile raw.
