# yaml-language-server: $schema=../../schemas/adapter.schema.json
name: Redis
homepage: https://github.com/modelcontextprotocol/servers-archived/tree/main/src/redis
about: It connects to Redis before it answers a client, and no suite provides one.
install: { npm: "@modelcontextprotocol/server-redis", version: 2025.4.25 }
