client:
  id: example
  driver:
    name: Example client
    kind: tool
    programs: [["{{node}}", client.mjs]]
    version: { args: [--version], pattern: '^(\S+)' }
    transports: [stdio]
    args: ["{{config}}"]
cases: [tools/call, tools/pagination, results/multiple-blocks, results/size, results/structured-only]
baseline: mcp-lab.baseline.yaml
results: .mcp-lab
