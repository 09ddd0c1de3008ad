# yaml-language-server: $schema=../../schemas/driver.schema.json
name: OpenAI Agents SDK
homepage: https://github.com/openai/openai-agents-js
kind: framework
install:
  npm: "@openai/agents"
  version: 0.20.0
  with: { zod: 4.6.7 }
  node: 22
programs:
  - ["{{node}}", "{{driver}}/host.js"]
version: { args: [--version], pattern: '^(\S+)' }
transports: [stdio, http, sse]
model: { dialect: openai-responses, name: gpt-4.1 }
env:
  MCP_LAB_PACKAGES: "{{packages}}"
  MCP_LAB_MODEL_NAME: "{{model.name}}"
callTimeoutEnv: MCP_LAB_CALL_TIMEOUT_MS
settings:
  tracing: Off, because traces are sent to OpenAI.
  maxTurns: 20, where the default is 10.
  timeout: Set in a case that sets a call timeout.
profiles:
  opt-in:
    about: With useStructuredContent on.
    cases: [results/structured-*, results/text-and-structured]
    args: [--opt-in]
notOffered:
  - cases: [http/session-expiry, stdio/crash-recovery]
    reason: The SDK reports the loss as an error. The application opens a connection, and so the next one too.
    source: https://www.npmjs.com/package/@openai/agents-core/v/0.20.0?activeTab=code
  - cases: [http/legacy-sse-fallback]
    reason: The application names the transport, so trying the older one next is its work too.
    source: https://www.npmjs.com/package/@openai/agents-core/v/0.20.0?activeTab=code
byApplication:
  - cases: [resources/!(list-changed|subscribe), lifecycle/cache-ttl]
    note: The SDK fetches. Asking for each page, and putting what comes back in the messages, is the application's.
