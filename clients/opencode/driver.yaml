# yaml-language-server: $schema=../../schemas/driver.schema.json
name: OpenCode
homepage: https://github.com/anomalyco/opencode
kind: agent
install: { npm: opencode-ai, version: 1.19.5 }
newest: { version: 2.2.5, source: "https://www.npmjs.com/package/@opencode/cli/v/2.2.5" }
programs:
  - ["{{packages}}/opencode-{{platform}}/bin/opencode"]
  - ["{{packages}}/opencode-{{platform}}-musl/bin/opencode"]
  - ["{{packages}}/opencode-windows-x64/bin/opencode.exe"]
  - ["{{packages}}/opencode-windows-arm64/bin/opencode.exe"]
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
    mcp: { "{{server}}": "{{entry}}" }
    experimental: { mcp_timeout: "{{callTimeoutMs}}" } # an entry's own timeout would also limit the server's start
  models.json: {}
  # With these two it takes its package for plugin authors as installed, and does not start npm to fetch it.
  home/.config/opencode/package-lock.json: { packages: { "": { dependencies: { "@opencode-ai/plugin": "*" } } } }
  home/.config/opencode/node_modules/.package-lock.json: {}
args: [run, --title, lab, "{{prompt}}"]
env:
  OPENAI_API_KEY: "{{model.key}}"
  OPENCODE_CONFIG: "{{dir}}/opencode.json"
  OPENCODE_DISABLE_MODELS_FETCH: "1"
  OPENCODE_DISABLE_AUTOUPDATE: "1"
  OPENCODE_DISABLE_DEFAULT_PLUGINS: "1"
  OPENCODE_DISABLE_LSP_DOWNLOAD: "1"
  OPENCODE_MODELS_PATH: "{{dir}}/models.json"
  BUN_GC_TIMER_DISABLE: "1"
  BUN_JSC_gcMaxHeapSize: "400000000"
  BUN_JSC_useFTLJIT: "0"
promptCommand: [--command, "{{server}}:{{name}}", "{{arguments}}"]
startSeconds: 30
settings:
  provider: The only provider is an OpenAI-compatible one, whose model accepts text, images, audio and PDF files.
  apiKey: The key is read from a variable.
  --title: The session has a title, so the model is not asked for one.
  OPENCODE_DISABLE_MODELS_FETCH: The catalogue of models is not downloaded.
  OPENCODE_DISABLE_AUTOUPDATE: No updates.
  OPENCODE_DISABLE_DEFAULT_PLUGINS: The built-in plugins are not loaded.
  OPENCODE_DISABLE_LSP_DOWNLOAD: No language servers are downloaded.
  OPENCODE_MODELS_PATH: The catalogue of other providers' models is empty.
  package-lock.json: Its package for plugin authors is not downloaded.
  BUN_*: Its runtime collects garbage and optimises code less eagerly, which suits a short run.
login:
  args: [mcp, auth, "{{server}}"]
  answer: { after: Re-authenticate?, type: "y" }
  entry:
    http:
      oauth: { clientId: "{{oauth.clientId}}", clientSecret: "{{oauth.clientSecret}}" }
  settings:
    login: opencode mcp auth is run first, and again where a challenge ends the conversation.
