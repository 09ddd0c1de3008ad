# yaml-language-server: $schema=../../schemas/driver.schema.json
name: Claude Code
homepage: https://github.com/anthropics/claude-code
kind: agent
install: { npm: "@anthropic-ai/claude-code", version: 2.1.358 } # releases before 2.1 lack some of the flags below
programs:
  - ["{{packages}}/@anthropic-ai/claude-code-{{platform}}/claude{{exe}}"]
  - ["{{packages}}/@anthropic-ai/claude-code-{{platform}}-musl/claude"]
  - ["{{node}}", "{{packages}}/@anthropic-ai/claude-code/cli.js"] # releases from before the native binary
version: { args: [--version], pattern: '^(\S+) \(Claude Code\)' }
transports: [stdio, http, sse]
model:
  dialect: anthropic
  name: claude-opus-5-6
  ownText: '<system-reminder>[\s\S]*?</system-reminder>'
args:
  - -p
  - "{{prompt}}"
  - --model={{model.name}}
  - --strict-mcp-config
  - --mcp-config={{config}}
  - --allowedTools=mcp__{{server}}
  - --permission-mode=dontAsk
  - --no-session-persistence
env:
  ANTHROPIC_BASE_URL: "{{model.url}}"
  ANTHROPIC_API_KEY: "{{model.key}}"
  CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1"
  DISABLE_AUTOUPDATER: "1"
promptCommand: /mcp__{{server}}__{{name}} {{arguments}}
callTimeoutEnv: MCP_TOOL_TIMEOUT
reportedError: "^(ProtocolError|McpError): "
settings:
  --allowedTools: The fixture's tools are approved beforehand.
  --permission-mode: dontAsk, so everything else is refused.
  --strict-mcp-config: The fixture is the only server.
  --no-session-persistence: The conversation is not saved.
  CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: No telemetry and no remote feature flags.
  DISABLE_AUTOUPDATER: No updates.
profiles:
  direct:
    about: Tool search is off, so MCP tools are declared directly.
    env: { ENABLE_TOOL_SEARCH: "false" }
    cases: [tools/*, schema/*, lifecycle/instructions*, lifecycle/slow-start, extensions/apps-hidden-tool]
  handshake:
    about: It opens with initialize, and never speaks 2026-07-28.
    env: { MCP_PROTOCOL_NEGOTIATION: legacy }
    cases: [tools/call, tools/list-*, requests/!(request-state|two-rounds), lifecycle/logging, extensions/tasks]
login:
  before: [mcp, list]
  args: [mcp, login, "{{server}}"]
  terminal: true
  files:
    # The login command reads the first, and the conversation the second.
    home/.claude.json: &servers
      mcpServers:
        "{{server}}": { type: http, url: "{{url}}", oauth: { clientId: "{{oauth.clientId}}" } }
    mcp.json: *servers
  settings:
    login: claude mcp login is run first, and again where a challenge ends the conversation.
    mcp list: Run before the first login, which goes by the last challenge met and does not ask the server for one.
notOffered:
  - cases: [requests/elicitation-*]
    reason: Elicitation is a dialog of the interactive screen.
    source: https://code.claude.com/docs/en/mcp
  - cases: [prompts/list-changed, resources/list-changed]
    reason: With -p only the list of tools is refreshed; the interactive screen refreshes all three.
    source: https://code.claude.com/docs/en/mcp
  - cases: [resources/templates]
    reason: Templates are listed for the @ menu of the interactive screen.
    source: https://code.claude.com/docs/en/mcp
