# yaml-language-server: $schema=../../schemas/adapter.schema.json
name: Brave Search
homepage: https://github.com/modelcontextprotocol/servers-archived/tree/main/src/brave-search
install: { npm: "@modelcontextprotocol/server-brave-search", version: 0.6.2 }
key: { env: BRAVE_API_KEY }
