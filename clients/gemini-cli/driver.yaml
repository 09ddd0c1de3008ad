# yaml-language-server: $schema=../../schemas/driver.schema.json
name: Gemini CLI
homepage: https://github.com/google-gemini/gemini-cli
kind: agent
install: { npm: "@google/gemini-cli", version: 0.72.0 }
programs:
  - ["{{node}}", "{{packages}}/@google/gemini-cli/bundle/gemini.js"]
version: { args: [--version], pattern: '^(\d\S+)' }
transports: [stdio, http, sse]
model: { dialect: gemini, name: gemini-2.5-flash }
entry:
  stdio: { command: "{{command}}", args: "{{args}}", env: "{{env}}", timeout: "{{callTimeoutMs}}", trust: true }
  http: { type: http, url: "{{url}}", headers: "{{headers}}", trust: true }
  sse: { type: sse, url: "{{url}}", headers: "{{headers}}", trust: true }
files:
  home/.gemini/settings.json:
    security: { auth: { selectedType: gemini-api-key }, folderTrust: { enabled: false } }
    general: { enableAutoUpdate: false, enableAutoUpdateNotification: false }
    privacy: { usageStatisticsEnabled: false }
    mcpServers: { "{{server}}": "{{entry}}" }
args: [-m, "{{model.name}}", -p, "{{prompt}}"]
env:
  GEMINI_API_KEY: "{{model.key}}"
  GOOGLE_GEMINI_BASE_URL: "{{model.url}}"
  GEMINI_CLI_NO_RELAUNCH: "true"
promptCommand: /{{name}} {{arguments}}
reportedError: ^Exiting due to command result that is not supported in non-interactive mode\.$
settings:
  trust: The fixture's tools are approved beforehand.
  folderTrust: Off, since the working folder is new.
  -m: One model, so that no request goes to a router.
  enableAutoUpdate, usageStatisticsEnabled: Off, since there is no network.
  GEMINI_CLI_NO_RELAUNCH: It does not start itself a second time with more memory.
  type: A remote server's entry names its transport.
profiles:
  bare-url:
    about: The entry is a URL with no type, for which it tries Streamable HTTP and then HTTP+SSE.
    files:
      {
        home/.gemini/settings.json:
          { mcpServers: { "{{server}}": { url: "{{url}}", headers: "{{headers}}", trust: true } } },
      }
    cases: [http/legacy-sse-fallback]
login:
  args: [-m, "{{model.name}}", -p, "/mcp auth {{server}}"]
  answer: { after: "[Y/n]", type: "y" }
  entry:
    http:
      oauth: { clientId: "{{oauth.clientId}}", clientSecret: "{{oauth.clientSecret}}" }
  settings:
    login: /mcp auth is run first, and again where a challenge ends the conversation.
