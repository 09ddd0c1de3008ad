# yaml-language-server: $schema=../../schemas/driver.schema.json
name: TypeScript SDK v1
homepage: https://github.com/modelcontextprotocol/typescript-sdk
kind: sdk
install: { npm: "@modelcontextprotocol/sdk", version: 1.32.3 }
programs:
  - ["{{node}}", "{{driver}}/host.js"]
version: { args: [--version], pattern: '^(\S+)' }
transports: [stdio, http, sse]
revisions: [2024-11-05, 2025-03-26, 2025-06-18, 2025-11-25]
env:
  MCP_LAB_PACKAGES: "{{packages}}"
callTimeoutEnv: MCP_LAB_CALL_TIMEOUT_MS
settings:
  capabilities: Roots, sampling with tools and both modes of elicitation.
  listChanged: On for all three lists.
  onprogress: Set on every tool call.
  tasks: The SDK's experimental task API is used where the server runs a tool as a task.
profiles:
  opt-in:
    about: With applyDefaults and resetTimeoutOnProgress on.
    cases: [requests/elicitation-defaults, lifecycle/progress-extends-timeout]
    args: [--opt-in]
login:
  programs:
    - ["{{node}}", "{{driver}}/sign-in.js"]
  settings:
    authProvider: The host keeps what the SDK gives it in a file, and hands the callback to finishAuth unchecked.
notOffered:
  - cases: [requests/elicitation-defaults]
    reason: As it comes, it leaves defaults to the application's form. It fills them in with applyDefaults, as in the profile opt-in.
    except: opt-in
    source: https://www.npmjs.com/package/@modelcontextprotocol/sdk/v/1.32.3?activeTab=code
  - cases: [auth/wrong-iss]
    reason: finishAuth takes only the code, so the SDK never sees the callback's iss. Comparing it is the application's work.
    source: https://www.npmjs.com/package/@modelcontextprotocol/sdk/v/1.32.3?activeTab=code
  - cases: [http/session-expiry, stdio/crash-recovery]
    reason: The SDK reports the loss as an error. The application opens a connection, and so the next one too.
    source: https://www.npmjs.com/package/@modelcontextprotocol/sdk/v/1.32.3?activeTab=code
  - cases: [http/legacy-sse-fallback]
    reason: The application names the transport, so trying the older one next is its work too.
    source: https://www.npmjs.com/package/@modelcontextprotocol/sdk/v/1.32.3?activeTab=code
  - cases: [auth/wrong-state]
    reason: The SDK does not look at the state in a callback. Comparing it is the application's work.
    source: https://github.com/modelcontextprotocol/typescript-sdk/blob/01e62f387d638c7ac076136409074f23ed64a2d5/src/client/streamableHttp.ts
  - cases: [auth/step-up-limit]
    reason: The SDK throws at each trip to the browser, so the number of tries is the application's.
    source: https://github.com/modelcontextprotocol/typescript-sdk/blob/01e62f387d638c7ac076136409074f23ed64a2d5/src/client/streamableHttp.ts
  - cases: [extensions/apps]
    reason: Showing an app is the work of a host with a screen, with the separate ext-apps package.
    source: https://github.com/modelcontextprotocol/ext-apps/blob/0285d51cd6a0f8c44622c80f27f4c66762a2694b/README.md#host-developers
byApplication:
  - cases: [resources/templates]
    note: The SDK lists the template and reads a URI. The host is given that URI, and expands nothing.
  - cases:
      [
        requests/roots,
        requests/sampling*,
        requests/elicitation-form,
        requests/elicitation-enums,
        requests/elicitation-url,
      ]
    note: The SDK carries the question and the answer. The answer itself is the application's.
  - cases: [resources/subscribe]
    note: The SDK delivers the update. Reading again is the application's.
  - cases: [http/session-delete]
    note: The application has to call terminateSession; closing the client does not.
  - cases: ["*/pagination"]
    note: The SDK returns one page. Following the cursor is the application's.
  - cases: [auth/state]
    note: The SDK sends a state only where the application makes one.
  - cases: [auth/token-reuse]
    note: The SDK asks for stored tokens. Keeping them is the application's.
  - cases: [auth/lazy-challenge, auth/step-up]
    note: The SDK starts the sign-in and throws. Finishing it and calling again are the application's.
  - cases: [auth/client-metadata-document]
    note: The SDK uses the document's address. Publishing the document is the application's.
  - cases: ["*/list-changed"]
    note: The SDK lists again only where the application gives it a listChanged handler.
  - cases: [lifecycle/progress*]
    note: The SDK asks for progress only where the application gives the call an onprogress handler.
  - cases: [extensions/tasks]
    note: The application has to make the call through the SDK's task API.
