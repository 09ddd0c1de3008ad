# yaml-language-server: $schema=../../schemas/driver.schema.json
name: OpenCode 2
homepage: https://github.com/anomalyco/opencode
kind: agent
install: { npm: "@opencode/cli", version: 2.2.5 }
programs:
  - ["{{packages}}/@opencode/cli-{{platform}}/bin/opencode"]
  - ["{{packages}}/@opencode/cli-{{platform}}-musl/bin/opencode"]
  - ["{{packages}}/@opencode/cli-windows-x64/bin/opencode.exe"]
  - ["{{packages}}/@opencode/cli-windows-arm64/bin/opencode.exe"]
version: { args: [--version], pattern: '(\d+\.\d+\.\d\S*)' }
transports: [stdio, http]
model:
  dialect: openai-chat
  name: lab-model
  idle: { tool: read, with: { path: . } } # its first turn does not wait for the server
entry:
  stdio: { type: local, command: ["{{command}}", "{{args}}"], environment: "{{env}}", codemode: false }
  http: { type: remote, url: "{{url}}", headers: "{{headers}}", codemode: false }
files:
  opencode.json:
    model: lab/model
    enabled_providers: [lab]
    provider:
      lab:
        npm: "@ai-sdk/openai-compatible"
        options: { baseURL: "{{model.url}}/v1", apiKey: "{env:OPENAI_API_KEY}" }
        models:
          model:
            id: "{{model.name}}"
            tool_call: true
            modalities: { input: [text, image, audio, pdf], output: [text] }
    mcp: { servers: { "{{server}}": "{{entry}}" }, timeout: { execution: "{{callTimeoutMs}}" } }
  models.json: {}
args: [run, --standalone, --title, lab, "{{prompt}}"]
env:
  OPENAI_API_KEY: "{{model.key}}"
  OPENCODE_CONFIG: "{{dir}}/opencode.json"
  OPENCODE_DISABLE_MODELS_FETCH: "1"
  OPENCODE_DISABLE_AUTOUPDATE: "1"
  OPENCODE_MODELS_PATH: "{{dir}}/models.json"
startSeconds: 30
settings:
  codemode: Off, so that tools are declared directly. By default a script calls them, and ours would choose what the model sees.
  provider: The only provider is an OpenAI-compatible one, whose model accepts text, images, audio and PDF files.
  apiKey: The key is read from a variable.
  --standalone: It runs with a server of its own, not the shared one in the background.
  --title: The session has a title, so the model is not asked for one.
  OPENCODE_DISABLE_MODELS_FETCH: The catalogue of models is not downloaded.
  OPENCODE_DISABLE_AUTOUPDATE: No updates.
  OPENCODE_MODELS_PATH: The catalogue of other providers' models is empty.
profiles:
  negotiate:
    about: The protocol is auto, without which it never speaks 2026-07-28.
    cases: [tools/call, version/*, http/*-header*, requests/request-state, lifecycle/request-meta, stdio/single-start]
    entry:
      stdio: { protocol: auto }
      http: { protocol: auto }
notOffered:
  - cases: [resources/*, lifecycle/cache-ttl]
    reason: Its tools for resources exist only in code mode, where the lab's script would choose what the model sees.
    source: https://www.npmjs.com/package/@opencode/cli/v/2.2.5
  - cases: [prompts/!(completion)]
    reason: A prompt is a command of the interactive screen; opencode run has no option that names one.
    source: https://www.npmjs.com/package/@opencode/cli/v/2.2.5
  - cases: [requests/elicitation-*]
    reason: Elicitation is a form, which needs a user at a screen.
    source: https://www.npmjs.com/package/@opencode/cli/v/2.2.5
