# yaml-language-server: $schema=../../schemas/driver.schema.json
name: MCP Inspector CLI
homepage: https://github.com/modelcontextprotocol/inspector
kind: tool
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
    roots: &roots [{ uri: "file:///project", name: project }]
  http: { type: http, url: "{{url}}", headers: "{{headers}}", roots: *roots }
  sse: { type: sse, url: "{{url}}", headers: "{{headers}}", roots: *roots }
files:
  inspector.json: { mcpServers: { lab: "{{entry}}" } }
args: [--cli, --config, "{{dir}}/inspector.json", --server, lab, --stored-auth-only, --format, json]
env:
  MCP_INSPECTOR_SECRET_STORE: memory
settings:
  starts: The CLI is started once for each request, and is asked only for what its own listing showed.
  errors: A failing status and the error line on stderr are passed on as its answer.
  format: JSON on one line, with tool arguments given as JSON.
  roots: One is configured. Without that, the CLI answers with an empty list.
  secrets: Kept in memory, so that the system's keychain is left alone.
  oauth: Never started.
profiles:
  negotiate:
    about: The protocol era is auto, without which the Inspector never speaks 2026-07-28.
    cases:
      - "{tools/call,prompts/get,resources/read,version/*,extensions/tasks,tools/empty-cursor}"
      - "http/{invalid-param-header,method-headers,param-headers,legacy-sse-fallback}"
      - "requests/{request-state,roots,two-rounds}"
      - "{lifecycle/logging,lifecycle/request-meta,lifecycle/slow-start,results/structured-array,schema/no-remote-ref}"
    args: [--protocol-era, auto]
notOffered:
  - cases: ["*/list-changed", resources/subscribe, lifecycle/cache-ttl, http/session-expiry, stdio/crash-recovery]
    reason: It needs a connection that outlasts one request. The CLI connects, runs one method and disconnects.
    source: https://github.com/modelcontextprotocol/inspector/blob/main/clients/cli/README.md
  - cases: [stdio/single-start]
    reason: The lab starts the CLI once for each request, so the count of starts would be the lab's own.
    source: https://github.com/modelcontextprotocol/inspector/blob/main/clients/cli/README.md
  - cases: [requests/elicitation-*, requests/sampling*, lifecycle/progress*]
    reason: The Inspector has this in its web UI. Its CLI switches it off.
    source: https://github.com/modelcontextprotocol/inspector/blob/86d5f58ec8c369839b8237455ad8b1c17b15a984/clients/cli/src/cli.ts#L153-L155
  - cases: [prompts/completion]
    reason: The Inspector has this in its web UI. It is not among the methods that its CLI accepts.
    source: https://github.com/modelcontextprotocol/inspector/blob/86d5f58ec8c369839b8237455ad8b1c17b15a984/clients/cli/src/handlers/method-types.ts
  - cases: [extensions/apps]
    reason: The web UI shows an app. The CLI only reports on one, with --app-info.
    source: https://github.com/modelcontextprotocol/inspector/blob/86d5f58ec8c369839b8237455ad8b1c17b15a984/clients/cli/README.md
  - cases: [lifecycle/cancellation]
    reason: The web UI and the TUI apply a server's requestTimeout. The CLI reads the setting, and does not apply it.
    source: https://github.com/modelcontextprotocol/inspector/blob/86d5f58ec8c369839b8237455ad8b1c17b15a984/clients/tui/src/App.tsx#L311
byApplication:
  - cases: [results/protocol-error, resources/not-found]
    note: The CLI reports the error and exits. The next request is a new start.
  - cases: [resources/templates]
    note: The CLI lists the template and reads a URI. Expanding the template is left to its user.
  - cases: [requests/roots]
    note: Its user has to configure a root. Without one, the CLI answers with an empty list.
