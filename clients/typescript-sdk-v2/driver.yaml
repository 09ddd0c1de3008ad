# yaml-language-server: $schema=../../schemas/driver.schema.json
name: TypeScript SDK v2
homepage: https://github.com/modelcontextprotocol/typescript-sdk
kind: sdk
install: { npm: "@modelcontextprotocol/client", version: 2.6.0 }
programs:
  - ["{{node}}", "{{driver}}/host.js"]
version: { args: [--version], pattern: '^(\S+)' }
transports: [stdio]
env:
  MCP_LAB_PACKAGES: "{{packages}}"
settings:
  versionNegotiation: auto, without which the SDK never speaks 2026-07-28.
