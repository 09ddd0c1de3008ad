# yaml-language-server: $schema=../../schemas/adapter.schema.json
name: DBHub on PostgreSQL
homepage: https://github.com/bytebase/dbhub
install: { npm: "@bytebase/dbhub", version: 2.1.0, node: 22 }
args: [--transport, stdio, --dsn, "{{postgres}}?sslmode=disable"]
suite: database
