# yaml-language-server: $schema=../../schemas/driver.schema.json
name: mcporter
homepage: https://github.com/openclaw/mcporter
kind: tool
install: { npm: mcporter, version: 0.12.3, node: 24 }
programs:
  - ["{{node}}", "{{driver}}/host.js", "{{packages}}/mcporter/dist/cli.js"]
version: { args: [--version], pattern: '^(\d\S+)' }
transports: [stdio, http, sse]
entry:
  stdio: { command: "{{command}}", args: "{{args}}", env: "{{env}}" }
  # It has one form for both HTTP transports, and finds out which the server speaks.
  http: { baseUrl: "{{url}}", headers: "{{headers}}" }
files:
  mcporter.json: { imports: [], mcpServers: { lab: "{{entry}}" } }
args: [--config, "{{dir}}/mcporter.json"]
env:
  MCP_LAB_SERVER: lab
callTimeoutEnv: MCPORTER_CALL_TIMEOUT
settings:
  starts: It is started once for each request, and is asked only for what its own listing showed.
  errors: A failing status and the error message on stderr are passed on as its answer.
  format: Listings as JSON. A tool is named with --tool, and its arguments are given as JSON.
  imports: None, so that it loads no servers from the configuration of editors.
  oauth: Never started.
profiles:
  raw:
    about: Results are printed whole, with --output raw.
    cases: [tools/call, results/embedded-blob, results/text-and-structured, resources/blob]
    env: { MCP_LAB_OUTPUT: raw }
notOffered:
  - cases: [tools/list-changed, resources/list-changed, lifecycle/cache-ttl, http/session-expiry, stdio/crash-recovery]
    reason: It needs a connection that outlasts one request, which mcporter keeps only in its daemon and its library.
    source: https://github.com/openclaw/mcporter/blob/main/README.md
  - cases: [stdio/single-start]
    reason: The lab starts mcporter once for each request, so the count of starts would be the lab's own.
    source: https://github.com/openclaw/mcporter/blob/main/README.md
byApplication:
  - cases: [results/protocol-error, resources/not-found]
    note: mcporter reports the error and exits. The next request is a new start.
  - cases: [results/tool-error]
    note: mcporter marks the error by its exit status, which the host puts into words.
