# yaml-language-server: $schema=../../schemas/driver.schema.json
name: Vercel AI SDK
homepage: https://github.com/vercel/ai
kind: framework
install:
  npm: "@ai-sdk/mcp"
  version: 2.0.108
  with: { ai: 7.1.5, "@ai-sdk/openai": 4.0.133, zod: 4.6.7 }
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
  provider: "@ai-sdk/openai, which uses the Responses API."
  stopWhen: 20 steps, without which generateText stops after the first.
  elicitation: Form mode is declared, with a handler.
  timeout: toolMs, in a case that sets a call timeout.
profiles:
  opt-in:
    about: With redirect set to follow.
    cases: [http/redirect-307]
    args: [--opt-in]
notOffered:
  - cases: [http/session-expiry, stdio/crash-recovery]
    reason: The client reports the loss, for a session to onSessionExpired. The application opens a connection, and so the next one too.
    source: https://www.npmjs.com/package/@ai-sdk/mcp/v/2.0.108?activeTab=code
  - cases: [http/legacy-sse-fallback]
    reason: The application names the transport, so trying the older one next is its work too.
    source: https://www.npmjs.com/package/@ai-sdk/mcp/v/2.0.108?activeTab=code
  - cases: [extensions/apps*]
    reason: It has helpers for apps, and for hiding their tools from the model, which the application has to call.
    source: https://github.com/vercel/ai/blob/main/packages/mcp/src/tool/mcp-apps.ts
  - cases: [requests/elicitation-defaults]
    reason: The application draws the form, so filling in its defaults is the application's work.
    source: https://github.com/vercel/ai/blob/main/packages/mcp/src/tool/mcp-client.ts
byApplication:
  - cases: [prompts/!(list-changed|completion), resources/!(list-changed|subscribe), lifecycle/cache-ttl]
    note: The client fetches. Asking for each page, and putting what comes back in the messages, is the application's.
  - cases: [prompts/completion]
    note: The application has to ask for the completion.
  - cases: [lifecycle/instructions*]
    note: The client keeps the server's instructions. Giving them to the model is the application's.
  - cases: [requests/elicitation-form, requests/elicitation-enums]
    note: The client carries the question and the answer. The answer itself is the application's.
