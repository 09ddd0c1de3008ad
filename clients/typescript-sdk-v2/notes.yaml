# yaml-language-server: $schema=../../schemas/notes.schema.json
- cases: [lifecycle/progress-extends-timeout]
  by: the lab
  text: Progress extends the timeout with resetTimeoutOnProgress, as in the profile opt-in.
- cases: [stdio/single-start, version/fallback-on-silence]
  by: the lab
  text: This comes of the probe that the lab's host turns on with versionNegotiation. As it comes, the SDK sends none.
