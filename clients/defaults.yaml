# What `mcp-lab run` does with no arguments. Programs rely on it, so it does not change.
clients: [claude-code, typescript-sdk-v1, typescript-sdk-v2]
cases: [tools/call, prompts/get, resources/read]
# Where this case passes and another crashes the client, the other's input is the likely cause.
baseline: tools/call
# What a manual session holds where no case is named. These share one list, so the client never has to reconnect.
manual:
  - tools/call
  - results/multiple-blocks
  - results/structured-only
  - results/text-and-structured
  - results/embedded-text
  - results/resource-link
  - prompts/get
  - prompts/arguments
  - resources/read
# The clients that `mcp-lab check` shows a server to, where none is named.
agents: [claude-code, codex, gemini-cli, copilot-cli, opencode, qwen-code]
