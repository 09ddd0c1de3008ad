# yaml-language-server: $schema=../../schemas/driver.schema.json
name: Crush
homepage: https://github.com/charmbracelet/crush
kind: agent
install: { conda: crush, version: 0.46.1 } # the npm package holds no binary, only a script that downloads one
newest: { version: 0.96.1, source: "https://www.npmjs.com/package/@charmland/crush/v/0.96.1" }
programs:
  - ["{{install}}/env/bin/crush{{exe}}"]
  - ["{{install}}/env/Library/bin/crush{{exe}}"]
version: { args: [--version], pattern: 'crush version v?(\S+)' }
transports: [stdio, http, sse]
model: { dialect: openai-chat, name: lab-model }
entry:
  stdio: { type: stdio, command: "{{command}}", args: "{{args}}", env: "{{env}}" }
  http: { type: http, url: "{{url}}", headers: "{{headers}}" }
  sse: { type: sse, url: "{{url}}", headers: "{{headers}}" }
files:
  work/crush.json:
    options: { disable_provider_auto_update: true, disable_metrics: true, disable_default_providers: true }
    providers:
      lab:
        type: openai-compat
        base_url: "{{model.url}}/v1"
        api_key: $OPENAI_API_KEY
        models:
          - id: "{{model.name}}"
            name: "{{model.name}}"
            context_window: 1000000
            default_max_tokens: 4096
            supports_attachments: true
    models:
      large: { provider: lab, model: "{{model.name}}" }
      small: { provider: lab, model: "{{model.name}}" }
    mcp: { "{{server}}": "{{entry}}" }
args: [run, --quiet, "{{prompt}}"]
env:
  OPENAI_API_KEY: "{{model.key}}"
settings:
  providers: The only provider is an OpenAI-compatible one, whose model accepts attachments and a million tokens.
  api_key: The key is read from a variable, as in the README's examples.
  disable_default_providers: The built-in providers are left out.
  disable_provider_auto_update: The catalogue of providers is not downloaded.
  disable_metrics: No telemetry.
notOffered:
  - cases:
      - prompts/arguments
      - prompts/embedded-resource
      - prompts/get
      - prompts/image
      - prompts/multiple-messages
      - prompts/optional-argument
      - prompts/pagination
    reason: A prompt is picked from the command dialog of the interactive screen; crush run has no way to name one.
    source: https://github.com/charmbracelet/crush/blob/v0.46.1/internal/ui/model/ui.go#L3237
  - cases: [tools/list-changed, tools/list-removed, prompts/list-changed]
    reason: Only the interactive screen lists again when a server announces a change.
    source: https://github.com/charmbracelet/crush/blob/v0.46.1/internal/ui/model/ui.go#L3273
