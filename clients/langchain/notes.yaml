# yaml-language-server: $schema=../../schemas/notes.schema.json
- cases: [lifecycle/logging, lifecycle/progress, results/embedded-*]
  by: the lab
  text: There is a setting for this, which the profile opt-in turns on.
- cases: [stdio/crash-recovery]
  by: the lab
  text: Its setting restart starts the server again in the background. In a trial with it, the running agent's next call still failed.
- cases: [http/resume]
  by: the lab
  text: The adapter turns the SDK's reconnection off unless its mode is legacy, as in the profile of that name.
