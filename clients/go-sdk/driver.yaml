# yaml-language-server: $schema=../../schemas/driver.schema.json
name: Go SDK
homepage: https://github.com/modelcontextprotocol/go-sdk
kind: sdk
install: { go: github.com/modelcontextprotocol/go-sdk, version: 1.9.1 }
programs:
  - ["{{install}}/host{{exe}}"]
version: { args: [--version], pattern: '^(\S+)' }
transports: [stdio, http, sse]
callTimeoutEnv: MCP_LAB_CALL_TIMEOUT_MS
settings:
  capabilities: Roots, sampling with tools and both modes of elicitation.
  handlers: Set for changes to all three lists and to resources.
  progressToken: Set on every tool call.
notOffered:
  - cases: [http/session-expiry, stdio/crash-recovery]
    reason: The SDK reports the loss, for a session with ErrSessionMissing. The application opens a connection, and so the next one too.
    source: https://github.com/modelcontextprotocol/go-sdk/blob/v1.9.1/mcp/streamable.go
  - cases: [http/legacy-sse-fallback]
    reason: The application names the transport, so trying the older one next is its work too.
    source: https://github.com/modelcontextprotocol/go-sdk/blob/v1.9.1/mcp/streamable.go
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
  - cases: ["*/list-changed"]
    note: The SDK delivers the notification. Listing again is the application's.
  - cases: [stdio/arguments, stdio/env, stdio/stderr-flood]
    note: The application builds the server's command, with its arguments, its environment and a place for stderr.
  - cases: [http/custom-header]
    note: The SDK has no setting for headers. The application has to bring an HTTP client that adds them.
  - cases: [lifecycle/logging]
    note: The application has to name a log level in each request.
  - cases: [lifecycle/progress]
    note: The application has to put a progress token in each request.
  - cases: [lifecycle/cancellation]
    note: >-
      The deadline is the application's. The SDK tells the server in the background, so the host waits a second; closing
      the session at once loses the message.
