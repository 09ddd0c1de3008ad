# yaml-language-server: $schema=../../schemas/adapter.schema.json
name: SQLite
homepage: https://github.com/modelcontextprotocol/servers-archived/tree/main/src/sqlite
about: It sets no upper bound on the Python SDK, so a fresh install gets whichever release is newest.
install: { pypi: mcp-server-sqlite, version: 2025.4.25 }
args: [--db-path, "{{sqlite}}"]
suite: database
