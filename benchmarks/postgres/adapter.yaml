# yaml-language-server: $schema=../../schemas/adapter.schema.json
name: PostgreSQL
homepage: https://github.com/modelcontextprotocol/servers-archived/tree/main/src/postgres
about: It is read-only by design, so it refuses the three tasks that write.
install: { npm: "@modelcontextprotocol/server-postgres", version: 0.6.2 }
args: ["{{postgres}}"]
suite: database
