# yaml-language-server: $schema=../../schemas/driver.schema.json
name: MCP Inspector web UI
homepage: https://github.com/modelcontextprotocol/inspector
kind: tool
surface: web
install: { npm: "@modelcontextprotocol/inspector", version: 2.12.0, node: 24 }
newest: { version: 2.19.0, source: "https://www.npmjs.com/package/@modelcontextprotocol/inspector/v/2.19.0" }
programs:
  - ["{{node}}", "{{driver}}/host.js", "{{packages}}/@modelcontextprotocol/inspector/clients/launcher/build/index.js"]
version: { args: [--cli, --version], pattern: '^(\d\S+)' }
transports: [stdio, http, sse]
entry:
  stdio:
    type: stdio
    command: "{{command}}"
    args: "{{args}}"
    env: "{{env}}"
    requestTimeout: "{{callTimeoutMs}}"
    roots: &roots [{ uri: "file:///project", name: project }]
  http: { type: http, url: "{{url}}", headers: "{{headers}}", roots: *roots }
  sse: { type: sse, url: "{{url}}", headers: "{{headers}}", roots: *roots }
files:
  inspector.json: { mcpServers: { lab: "{{entry}}" } }
args: [--web, --config, "{{dir}}/inspector.json"]
env:
  HOST: 127.0.0.1
  MCP_SANDBOX_PORT: "0"
  MCP_APP_ORIGIN_PORT: "0"
  MCP_AUTO_OPEN_ENABLED: "false"
  MCP_INSPECTOR_SECRET_STORE: memory
startSeconds: 90
settings:
  user: The lab's host works the page in Chromium. It connects once, disconnects at the end, and never reconnects.
  answer: The text and pictures of the result panel. The panels of history and traffic are not read.
  arguments: Typed into the form where all are one line of text, and otherwise given with "Edit as JSON".
  roots: One is configured. Without that, the Inspector answers with an empty list.
  secrets: Kept in memory, so that the system's keychain is left alone.
profiles:
  negotiate:
    about: The protocol era is auto, without which the Inspector never speaks 2026-07-28.
    cases:
      - "{tools/call,prompts/get,resources/read,version/*,extensions/tasks,tools/empty-cursor}"
      - "http/{invalid-param-header,method-headers,param-headers,legacy-sse-fallback}"
      - "requests/{request-state,roots,two-rounds,elicitation-form,sampling}"
      - "{lifecycle/cache-ttl,lifecycle/request-meta,lifecycle/slow-start,results/structured-array,schema/no-remote-ref}"
    entry:
      stdio: &auto { protocolEra: auto }
      http: *auto
      sse: *auto
notOffered:
  - cases: [http/session-expiry, stdio/crash-recovery]
    reason: Its user opens a connection, and so the next one too. The lab's host connects once.
    source: https://www.npmjs.com/package/@modelcontextprotocol/inspector/v/2.12.0?activeTab=code
byApplication:
  - cases: [requests/sampling*, requests/elicitation-form, requests/elicitation-enums, requests/elicitation-url]
    note: The Inspector shows the request in a dialog, and its user answers it.
  - cases: ["*/list-changed"]
    note: The Inspector says that the list has changed, and its user presses Refresh.
  - cases: [resources/subscribe]
    note: The Inspector shows the time of the update, and its user reads the resource again.
  - cases: [requests/roots]
    note: Its user has to configure a root. Without one, the Inspector answers with an empty list.
