# yaml-language-server: $schema=../../schemas/driver.schema.json
name: TypeScript SDK v1
homepage: https://github.com/modelcontextprotocol/typescript-sdk
kind: sdk
install: { npm: "@modelcontextprotocol/sdk", version: 1.32.3 }
programs:
  - ["{{node}}", "{{driver}}/host.js"]
version: { args: [--version], pattern: '^(\S+)' }
transports: [stdio]
env:
  MCP_LAB_PACKAGES: "{{packages}}"
