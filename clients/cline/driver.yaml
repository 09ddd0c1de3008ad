# yaml-language-server: $schema=../../schemas/driver.schema.json
name: Cline CLI
homepage: https://github.com/cline/cline
kind: agent
install: { npm: cline, version: 3.0.76 }
programs:
  - ["{{packages}}/@cline/cli-{{platform}}/bin/cline{{exe}}"]
version: { args: [--version], pattern: '^(\d\S+)' }
transports: [stdio, http, sse]
model:
  dialect: openai-chat
  name: lab-model
  finish: { tool: submit_and_exit, with: { summary: The lab run is complete., verified: true } }
entry:
  stdio:
    transport: { type: stdio, command: "{{command}}", args: "{{args}}", env: "{{env}}" }
    timeout: "{{callTimeoutSeconds}}"
  http:
    transport: { type: streamableHttp, url: "{{url}}", headers: "{{headers}}" }
    timeout: "{{callTimeoutSeconds}}"
  sse:
    transport: { type: sse, url: "{{url}}", headers: "{{headers}}" }
    timeout: "{{callTimeoutSeconds}}"
files:
  home/.cline/data/settings/providers.json:
    version: 1
    lastUsedProvider: openai-compatible
    modes: {}
    providers:
      openai-compatible:
        settings:
          provider: openai-compatible
          apiKey: "{{model.key}}"
          model: "{{model.name}}"
          baseUrl: "{{model.url}}/v1"
          capabilities: [streaming, tools, vision]
        updatedAt: "2026-01-01T00:00:00.000Z"
        tokenSource: manual
  home/.cline/data/settings/cline_mcp_settings.json:
    mcpServers: { "{{server}}": "{{entry}}" }
args: ["{{prompt}}"]
env:
  CLINE_NO_AUTO_UPDATE: "1"
  OPENAI_API_KEY: "{{model.key}}"
settings:
  CLINE_NO_AUTO_UPDATE: No updates.
  provider: An OpenAI-compatible one, so no account is needed. Its key is in OPENAI_API_KEY as well.
  capabilities: The model is declared to stream, call tools and accept images and files. Cline has no such flag for audio.
  mode: Given a prompt, Cline chooses its yolo mode, which approves every tool and ends when the model calls submit_and_exit.
notOffered:
  - cases: [extensions/apps]
    reason: Cline's core has MCP Apps for hosts that can show a view and switch them on. A run in the terminal does not.
    source: https://github.com/cline/cline/blob/9c321d531f904d5df2bd620a60bc3f8031a7c726/sdk/packages/core/src/extensions/mcp/apps.ts
