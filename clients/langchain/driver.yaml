# yaml-language-server: $schema=../../schemas/driver.schema.json
name: LangChain.js
homepage: https://github.com/langchain-ai/langchainjs
kind: framework
install:
  npm: "@langchain/mcp-adapters"
  version: 2.0.3
  with:
    {
      langchain: 1.6.7,
      "@langchain/core": 1.5.1,
      "@langchain/langgraph": 1.7.5,
      "@langchain/openai": 1.8.5,
      zod: 4.6.7,
    }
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
# Its own timeout for a call is 60 s, which a case has to outlast.
startSeconds: 30
settings:
  provider: ChatOpenAI with useResponsesApi, because Chat Completions takes no image in a tool result.
  checkpointer: In memory, without which a tool cannot ask for input.
  notifications: Callbacks and resourceSubscriptions are set in a case that watches resources.
  defaultToolTimeout: Set in a case that sets a call timeout.
profiles:
  opt-in:
    about: With logLevel, onMessage and onProgress set, and outputHandling set to content.
    cases: [lifecycle/logging, lifecycle/progress*, results/embedded-*]
    args: [--opt-in]
  legacy:
    about: With mode set to legacy, which leaves the SDK's resumption of streams on.
    cases: [http/resume]
    args: [--legacy]
notOffered:
  - cases: [prompts/*]
    reason: The adapter has no methods for prompts. An application uses the MCP SDK's client, which getClient returns.
    source: https://github.com/langchain-ai/langchainjs/blob/62fc484b2a0d1ec5b8bebff4a8a0efe6300ada72/libs/langchain-mcp-adapters/src/client.ts#L395
  - cases: [tools/list-changed, tools/list-removed]
    reason: The adapter calls onToolsListChanged. Changing the tools of a running agent is left to the application.
    source: https://github.com/langchain-ai/langchainjs/blob/62fc484b2a0d1ec5b8bebff4a8a0efe6300ada72/libs/langchain-mcp-adapters/README.md?plain=1#L257
  - cases: [requests/elicitation-defaults]
    reason: The application draws the form, so filling in its defaults is the application's work.
    source: https://github.com/langchain-ai/langchainjs/blob/2aa638c8f50489b0f4e0b9f9145e062239fa6fa8/libs/langchain-mcp-adapters/src/elicitation.ts
  - cases: [results/audio]
    reason: The adapter makes an audio block of it, but the Responses API, which this driver uses, takes no audio there.
    source: https://github.com/langchain-ai/langchainjs/blob/62fc484b2a0d1ec5b8bebff4a8a0efe6300ada72/libs/providers/langchain-openai/src/converters/responses.ts#L1285
byApplication:
  - cases: [resources/!(list-changed|subscribe), lifecycle/cache-ttl]
    note: The adapter fetches. Putting what comes back in the messages is the application's.
  - cases: [resources/list-changed, resources/subscribe]
    note: The adapter delivers the notification. Fetching again is the application's.
  - cases:
      [
        requests/elicitation-form,
        requests/elicitation-enums,
        requests/elicitation-url,
        requests/request-state,
        requests/two-rounds,
      ]
    note: The adapter interrupts the agent with the question. Resuming it with an answer is the application's.
