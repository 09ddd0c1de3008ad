name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    timeout-minutes: 25
    strategy:
      matrix:
        node: [20, 22, 24]
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # the append-only check reads the whole history
      - uses: actions/setup-node@v4
        with:
          node-version: ${{ matrix.node }}
      - name: Allow the network seal
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      # The package from which the tests otherwise take them lacks the oldest revision.
      - name: Fetch the official JSON Schemas
        run: |
          mkdir "$RUNNER_TEMP/spec"
          for revision in 2024-11-05 2025-03-26 2025-06-18 2025-11-25 2026-07-28; do
            curl -fsSL -o "$RUNNER_TEMP/spec/$revision.schema.json" \
              "https://raw.githubusercontent.com/modelcontextprotocol/modelcontextprotocol/b0f60ba5409db7a6582440a7b473cc0398890f15/schema/$revision/schema.json"
          done
          echo "MCP_SPEC_SCHEMAS=$RUNNER_TEMP/spec" >> "$GITHUB_ENV"
      - run: bash .ci/run

  package:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: npm run setup -- run
      - run: npm run check:package

  action:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v4
      - uses: ./
        with:
          project: docs/example/mcp-lab.yaml
