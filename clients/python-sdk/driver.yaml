# yaml-language-server: $schema=../../schemas/driver.schema.json
name: Python SDK
homepage: https://github.com/modelcontextprotocol/python-sdk
kind: sdk
install: { pypi: mcp, version: 2.4.1 }
programs:
  # -I and -S keep out the packages of the machine's Python, and -B keeps it from writing bytecode.
  - ["{{python}}", -I, -S, -B, -Xutf8, "{{source}}/host.py"]
version: { args: [--version], pattern: '^(\d\S+)' }
transports: [stdio, http, sse]
env:
  MCP_LAB_PACKAGES: "{{install}}/site"
callTimeoutEnv: MCP_LAB_CALL_TIMEOUT_MS
settings:
  callbacks: Roots, sampling with tools and both modes of elicitation.
  listen: Opened for each list that the server says may change.
  log_level: info, without which a 2026-07-28 server sends no logs.
  progress_callback: Set on every tool call.
login:
  programs:
    - ["{{python}}", -I, -S, -B, -Xutf8, "{{source}}/sign_in.py"]
  settings:
    auth: BrowserAuth with a FileOAuthStore, or ClientCredentialsAuth, from mcp.client.oauth.
notOffered:
  - cases: [http/session-expiry, stdio/crash-recovery]
    reason: The SDK reports the loss, for a session with SessionNotFoundError. The application opens a connection, and so the next one too.
    source: https://pypi.org/project/mcp/2.4.1/#files
  - cases: [http/legacy-sse-fallback]
    reason: The application names the transport, so trying the older one next is its work too.
    source: https://pypi.org/project/mcp/2.4.1/#files
  - cases: [requests/elicitation-defaults]
    reason: The application draws the form, so filling in its defaults is the application's work.
    source: https://github.com/modelcontextprotocol/python-sdk/blob/57394b0548d1e2dc2dce8d67d84985769df3b8bb/docs/client/callbacks.md#the-elicitation-callback
  - cases: [extensions/apps]
    reason: Fetching and showing an app is the work of a host with a screen.
    source: https://github.com/modelcontextprotocol/python-sdk/blob/57394b0548d1e2dc2dce8d67d84985769df3b8bb/docs/advanced/apps.md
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
    note: The SDK delivers the notification. Listening for it and listing again are the application's.
  - cases: ["*/pagination", tools/empty-cursor]
    note: The SDK returns one page. Following the cursor is the application's.
  - cases: [http/custom-header]
    note: The application has to bring an HTTP client that holds the headers.
  - cases: [auth/token-reuse]
    note: The application has to choose the SDK's FileOAuthStore. By default tokens are kept in memory.
  - cases: [auth/client-metadata-document]
    note: The SDK uses the document's address. Publishing the document is the application's.
  - cases: [lifecycle/logging]
    note: The application has to name a log level, and to give a callback for the messages.
  - cases: [lifecycle/progress]
    note: The SDK asks for progress only where the application gives the call a callback.
