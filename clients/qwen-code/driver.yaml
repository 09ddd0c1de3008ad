# yaml-language-server: $schema=../../schemas/driver.schema.json
name: Qwen Code
homepage: https://github.com/QwenLM/qwen-code
kind: agent
install: { npm: "@qwen-code/qwen-code", version: 0.24.4, node: 22 }
programs:
  - ["{{node}}", "{{packages}}/@qwen-code/qwen-code/cli-entry.js"]
version: { args: [--version], pattern: '^(\d\S+)' }
transports: [stdio, http, sse]
model:
  dialect: openai-chat
  name: lab-model
  media: { image: qwen3-vl-plus, audio: qwen3-omni-flash }
  ownText: '<system-reminder>[\s\S]*?</system-reminder>'
entry:
  stdio: { command: "{{command}}", args: "{{args}}", env: "{{env}}", timeout: "{{callTimeoutMs}}", trust: true }
  http: { httpUrl: "{{url}}", headers: "{{headers}}", trust: true }
  sse: { url: "{{url}}", headers: "{{headers}}", trust: true }
files:
  home/.qwen/settings.json:
    general: { enableAutoUpdate: false }
    privacy: { usageStatisticsEnabled: false }
    memory: { enableManagedAutoMemory: false, enableManagedAutoDream: false }
    mcpServers: { "{{server}}": "{{entry}}" }
args: [--auth-type, openai, --approval-mode, default, -p, "{{prompt}}"]
env:
  OPENAI_API_KEY: "{{model.key}}"
  OPENAI_BASE_URL: "{{model.url}}/v1"
  OPENAI_MODEL: "{{model.name}}"
  QWEN_CODE_NO_RELAUNCH: "true"
promptCommand: /{{name}} {{arguments}}
reportedError: ^Received an empty or invalid prompt response from the server\.$
settings:
  trust: The fixture's tools are approved beforehand.
  --approval-mode: default, so that no approval check goes to the model.
  memory: Off, so that it makes no requests in the background.
  enableAutoUpdate, usageStatisticsEnabled: Off, since there is no network.
  QWEN_CODE_NO_RELAUNCH: It does not start itself a second time with more memory.
profiles:
  direct:
    about: Tool search is off, so MCP tools are declared directly.
    files: { home/.qwen/settings.json: { tools: { toolSearch: { enabled: false } } } }
    cases: [tools/!(empty-cursor), schema/!(no-remote-ref), lifecycle/instructions*]
  negotiate:
    about: versionNegotiation is auto, without which it never speaks 2026-07-28. The setting is for stdio alone.
    entry: { stdio: { versionNegotiation: auto } }
    cases: [version/2026-07-28, requests/request-state, requests/two-rounds, lifecycle/request-meta, stdio/single-start]
