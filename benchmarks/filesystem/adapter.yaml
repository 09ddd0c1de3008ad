# yaml-language-server: $schema=../../schemas/adapter.schema.json
name: Filesystem
homepage: https://github.com/modelcontextprotocol/servers/tree/main/src/filesystem
install: { npm: "@modelcontextprotocol/server-filesystem", version: 2026.8.31 }
args: ["{{dir}}"]
suite: filesystem
