# yaml-language-server: $schema=../../schemas/driver.schema.json
name: Kilo CLI
homepage: https://github.com/Kilo-Org/kilocode
kind: agent
install: { npm: "@kilocode/cli", version: 7.7.7 }
newest: { version: 7.8.1, source: "https://www.npmjs.com/package/@kilocode/cli/v/7.8.1" }
programs:
  - ["{{packages}}/@kilocode/cli-{{platform}}/bin/kilo"]
  - ["{{packages}}/@kilocode/cli-{{platform}}-musl/bin/kilo"]
  - ["{{packages}}/@kilocode/cli-windows-x64/bin/kilo.exe"]
  - ["{{packages}}/@kilocode/cli-windows-arm64/bin/kilo.exe"]
version: { args: [--version], pattern: '^(\d\S+)' }
transports: [stdio, http, sse] # it has one form for a remote server, and falls back to SSE by itself
model:
  dialect: openai-chat
  name: lab-model
  ownText: 'Full output saved to: .*\nUse (the Task tool|Grep) .*|<system-reminder>[\s\S]*?</system-reminder>'
entry:
  stdio: { type: local, command: ["{{command}}", "{{args}}"], environment: "{{env}}" }
  http: { type: remote, url: "{{url}}", headers: "{{headers}}" }
files:
  kilo.json:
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
    mcp: { "{{server}}": "{{entry}}" }
    experimental: { mcp_timeout: "{{callTimeoutMs}}" } # an entry's own timeout would also limit the server's start
  models.json: {}
args: [run, --title, lab, "{{prompt}}"]
env:
  OPENAI_API_KEY: "{{model.key}}"
  KILO_CONFIG: "{{dir}}/kilo.json"
  KILO_DISABLE_MODELS_FETCH: "1"
  KILO_DISABLE_AUTOUPDATE: "1"
  KILO_DISABLE_DEFAULT_PLUGINS: "1"
  KILO_DISABLE_LSP_DOWNLOAD: "1"
  KILO_TELEMETRY_LEVEL: "off"
  KILO_MODELS_PATH: "{{dir}}/models.json"
  BUN_GC_TIMER_DISABLE: "1"
  BUN_JSC_gcMaxHeapSize: "400000000"
  BUN_JSC_thresholdForOptimizeAfterWarmUp: "5000"
  BUN_JSC_thresholdForOptimizeAfterLongWarmUp: "5000"
  BUN_JSC_thresholdForFTLOptimizeAfterWarmUp: "1000000"
promptCommand: [--command, "{{server}}:{{name}}", "{{arguments}}"]
startSeconds: 90
settings:
  provider: The only provider is an OpenAI-compatible one, whose model accepts text, images, audio and PDF files.
  apiKey: The key is read from a variable.
  --title: The session has a title, so the model is not asked for one.
  KILO_DISABLE_MODELS_FETCH: The catalogue of models is not downloaded.
  KILO_DISABLE_AUTOUPDATE: No updates.
  KILO_DISABLE_DEFAULT_PLUGINS: The built-in plugins are not loaded.
  KILO_DISABLE_LSP_DOWNLOAD: No language servers are downloaded.
  KILO_TELEMETRY_LEVEL: No telemetry.
  KILO_MODELS_PATH: The catalogue of other providers' models is empty.
  BUN_*: Its runtime collects garbage and optimises code less eagerly, which suits a short run.
notOffered:
  - cases: [extensions/apps]
    reason: With KILO_EXPERIMENTAL_MCP_APPS, a host that shows views reads them through Kilo's HTTP API, which kilo run does not.
    source: https://github.com/Kilo-Org/kilocode/blob/a503e2a683f649af9bcce6511c4f4cf3db558463/packages/opencode/src/kilocode/mcp/apps.ts
