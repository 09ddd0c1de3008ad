# yaml-language-server: $schema=../../schemas/driver.schema.json
name: GitHub Copilot CLI
homepage: https://github.com/github/copilot-cli
kind: agent
install: { npm: "@github/copilot", version: 1.0.102 }
programs:
  - ["{{packages}}/@github/copilot-{{platform}}/copilot{{exe}}"]
version: { args: [--version], pattern: '^GitHub Copilot CLI (\d\S*\d)' }
transports: [stdio, http, sse]
model: { dialect: openai-chat, name: lab-model }
entry:
  stdio:
    {
      type: local,
      command: "{{command}}",
      args: "{{args}}",
      env: "{{env}}",
      tools: ["*"],
      timeout: "{{callTimeoutMs}}",
    }
  http: { type: http, url: "{{url}}", headers: "{{headers}}", tools: ["*"], timeout: "{{callTimeoutMs}}" }
  sse: { type: sse, url: "{{url}}", headers: "{{headers}}", tools: ["*"], timeout: "{{callTimeoutMs}}" }
files:
  home/.copilot/mcp-config.json:
    mcpServers: { "{{server}}": "{{entry}}" }
args: [-p, "{{prompt}}", "--allow-tool={{server}}"]
env:
  COPILOT_OFFLINE: "true"
  COPILOT_AUTO_UPDATE: "false"
  COPILOT_MODEL: "{{model.name}}"
  COPILOT_PROVIDER_BASE_URL: "{{model.url}}/v1"
  COPILOT_PROVIDER_API_KEY: "{{model.key}}"
  COPILOT_PKG_CACHE_HOME: "{{install}}/unpacked"
startSeconds: 30 # the first start unpacks the program
profiles:
  all-instructions:
    about: Every server's instructions go into the system prompt, not only those of the servers on GitHub's list.
    cases: [lifecycle/instructions*]
    args: [--allow-all-mcp-server-instructions]
    settings:
      --allow-all-mcp-server-instructions: The fixture's instructions are given to the model.
settings:
  --allow-tool: The fixture's tools are approved beforehand.
  COPILOT_PROVIDER_BASE_URL: The model is a custom provider's, which needs no GitHub login.
  COPILOT_OFFLINE: No telemetry, no web tools and no built-in GitHub server.
  COPILOT_AUTO_UPDATE: No updates.
  COPILOT_PKG_CACHE_HOME: The program unpacks itself once beside the install, not into every test's home.
notOffered:
  - cases: [requests/elicitation-*, requests/sampling*]
    reason: Elicitation is a form of the interactive screen, and sampling needs the user's approval there.
    source: https://github.com/github/copilot-cli/blob/main/changelog.md
  - cases: [resources/!(subscribe), lifecycle/cache-ttl]
    reason: Resources are listed and read by programs that embed the CLI, through the session.mcp.resources calls.
    source: https://github.com/github/copilot-cli/blob/main/changelog.md
  - cases: [prompts/!(completion)]
    reason: Prompts are listed and fetched by programs that embed the CLI, through the session.mcp.prompts calls.
    source: https://github.com/github/copilot-sdk/blob/main/docs/features/mcp.md#listing-and-retrieving-prompts
  - cases: [extensions/apps]
    reason: MCP Apps are for programs that embed the CLI, can show a view and set enableMcpApps.
    source: https://github.com/github/copilot-sdk/blob/cc0438d66e3e68c333537cb935d9425d4e4ed8d5/nodejs/src/types.ts#L2525
  - cases: [results/image]
    reason: With a custom provider the image is dropped. It is reported to arrive with GitHub's own models, which need a login.
    source: https://github.com/github/copilot-cli/issues/4600
  - cases: [results/embedded-blob]
    reason: A blob takes an image's way to the model, which a custom provider cuts off. GitHub's own models need a login.
    source: https://github.com/github/copilot-sdk/blob/cc0438d66e3e68c333537cb935d9425d4e4ed8d5/nodejs/src/types.ts#L576
