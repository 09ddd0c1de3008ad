# Tests each client's latest release, and keeps one pull request with the results. A job for each shard of each
# client, so that a broken driver holds up no other, and so that no client runs in the job that may write.
name: Watch

on:
  schedule:
    - cron: "17 4 * * 1-6" # the core cases
    - cron: "17 4 * * 0" # every case
  workflow_dispatch:
    inputs:
      cases:
        description: Which cases
        type: choice
        options: [core, all]

permissions:
  contents: read

concurrency: watch

env:
  CASES: ${{ inputs.cases || (github.event.schedule == '17 4 * * 0' && 'all' || 'core') }}

jobs:
  plan:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    outputs:
      jobs: ${{ steps.plan.outputs.jobs }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - uses: mamba-org/setup-micromamba@v2
      - run: npm run setup
      - id: plan
        run: |
          jobs=$(bash scripts/watch.sh plan "$CASES")
          echo "jobs=$jobs" >> "$GITHUB_OUTPUT"

  run:
    name: ${{ matrix.client }} ${{ matrix.version }} ${{ matrix.shard }}/${{ matrix.shards }}
    needs: plan
    runs-on: ubuntu-latest
    timeout-minutes: 120
    strategy:
      fail-fast: false
      matrix:
        include: ${{ fromJSON(needs.plan.outputs.jobs) }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - uses: mamba-org/setup-micromamba@v2
      - name: Allow the network seal
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: npm run setup
      - run: bash scripts/watch.sh run "$CLIENT" "$VERSION" "$SHARD" "$CASES" "$RUNNER_TEMP/out"
        env:
          CLIENT: ${{ matrix.client }}
          VERSION: ${{ matrix.version }}
          SHARD: ${{ matrix.shard }}/${{ matrix.shards }}
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.client }}-${{ matrix.shard }}
          path: ${{ runner.temp }}/out

  propose:
    needs: [plan, run]
    if: ${{ !cancelled() && needs.plan.result == 'success' }}
    runs-on: ubuntu-latest
    permissions:
      contents: write
      pull-requests: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - run: npm run setup
      - uses: actions/download-artifact@v4
        with:
          path: ${{ runner.temp }}/in
      - run: bash scripts/watch.sh propose "$RUNNER_TEMP/in"
        env:
          GH_TOKEN: ${{ github.token }}
