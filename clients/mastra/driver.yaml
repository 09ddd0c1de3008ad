# yaml-language-server: $schema=../../schemas/driver.schema.json
name: Mastra
homepage: https://github.com/mastra-ai/mastra
kind: framework
install:
  npm: "@mastra/mcp"
  version: 2.11.0
  with: { "@mastra/core": 1.85.0, "@ai-sdk/openai": 4.0.133, zod: 4.6.7 }
  node: 22
programs:
  - ["{{node}}", "{{driver}}/host.js"]
version: { args: [--version], pattern: '^(\S+)' }
transports: [stdio, http]
model: { dialect: openai-responses, name: gpt-4.1 }
env:
  MCP_LAB_PACKAGES: "{{packages}}"
  MCP_LAB_MODEL_NAME: "{{model.name}}"
  MASTRA_TELEMETRY_DISABLED: "1"
callTimeoutEnv: MCP_LAB_CALL_TIMEOUT_MS
settings:
  provider: "@ai-sdk/openai, which uses the Responses API. Mastra rewrites schemas for the provider in use."
  maxSteps: "20"
  elicitation: Both modes are declared, with an inputRequests handler.
  notifications: Handlers are set in a case that watches prompts or resources.
  timeout: Set in a case that sets a call timeout.
  telemetry: Off.
profiles:
  opt-in:
    about: With forwardInstructions, enableProgressTracking, applyDefaults and tasks on.
    cases: [tools/call, lifecycle/instructions*, lifecycle/progress*, extensions/tasks, requests/elicitation-defaults]
    args: [--opt-in]
notOffered:
  - cases: [requests/elicitation-defaults]
    reason: As it comes, it leaves defaults to the application's form. It fills them in with applyDefaults, as in the profile opt-in.
    except: opt-in
    source: https://www.npmjs.com/package/@mastra/mcp/v/2.11.0?activeTab=code
  - cases: [tools/list-changed, tools/list-removed]
    reason: The client calls tools.onListChanged. Changing the tools of a running agent is left to the application.
    source: https://github.com/mastra-ai/mastra/blob/main/packages/mcp/src/client/configuration.ts
  - cases: [extensions/apps]
    reason: Apps are shown in Mastra Studio, not by an agent that runs without a screen.
    source: https://github.com/mastra-ai/mastra/blob/0206714b28df48041767706d79691be368e363e8/docs/src/content/en/docs/mcp/mcp-apps.mdx
  - cases: [results/audio]
    reason: It passes audio on as a file, but the model that this driver names takes no audio.
    source: https://developers.openai.com/api/docs/models/gpt-4.1
byApplication:
  - cases: [prompts/!(list-changed|completion), resources/!(list-changed|subscribe), lifecycle/cache-ttl]
    note: The client fetches. Putting what comes back in the messages is the application's.
  - cases: [prompts/list-changed, resources/list-changed, resources/subscribe]
    note: The client delivers the notification. Fetching again is the application's.
  - cases: [requests/elicitation-form, requests/elicitation-enums, requests/elicitation-url]
    note: The client carries the question and the answer. The answer itself is the application's.
