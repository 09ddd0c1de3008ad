#!/usr/bin/env bash
# The steps of .github/workflows/watch.yml. The branch "watch" holds the results that are not on main yet.
set -euo pipefail

# For each client, when every case is run. A matrix holds at most 256 jobs.
SHARDS=4

pushed=''

lab() { node dist/lab/cli/main.js "$@"; }

# What earlier runs found counts as known, although it is not merged.
pending() {
  local branch
  # A fetch that fails must stop the run, or the next push would drop those results.
  branch=$(git ls-remote origin refs/heads/watch)
  if [ -z "$branch" ]; then return 0; fi
  git fetch --quiet --depth 1 origin refs/heads/watch
  pushed=$(git rev-parse 'FETCH_HEAD^{tree}')
  git archive FETCH_HEAD results | tar --extract --skip-old-files
}

latest() {
  timeout 2m node --input-type=module --eval "
    import { resolveVersion } from './dist/lab/drivers/cache.js';
    import { loadClient } from './dist/lab/drivers/load.js';
    console.log(await resolveVersion(loadClient(process.argv[1]).driver.install, 'latest'));" "$1"
}

# plan core|all: prints the jobs as JSON. Each registry is asked here alone, so that all shards test the same release.
# A client whose release cannot be found gets one job with no version, which reports it.
plan() {
  local driver client version shards
  for driver in clients/*/driver.yaml; do
    client=$(basename "$(dirname "$driver")")
    version=$(latest "$client") || version=''
    if [[ $1 = all && -n $version ]]; then shards=$SHARDS; else shards=1; fi
    jq --null-input --arg client "$client" --arg version "$version" --argjson shards "$shards" \
      '{$client, $version, shard: range(1; $shards + 1), $shards}'
  done | jq --compact-output --slurp .
}

# run CLIENT VERSION K/N core|all OUT: leaves the new results in OUT/results, and in OUT/broken.md a line if the driver
# is broken.
run() {
  local client=$1 version=$2 shard=$3 out=$5 status=0 cases=(--all --slow)
  if [ "$4" = core ]; then cases=(--case tools/call --case prompts/get --case resources/read); fi
  mkdir -p "$out"
  if [ -z "$version" ]; then
    echo "- The latest release of \`$client\` could not be found. The job \`plan\` has the log." | tee "$out/broken.md"
    return 1
  fi
  pending
  git add results
  # Ended before the job is, it keeps the results that it has, and the next run goes on from them.
  timeout 100m node dist/lab/cli/main.js run --client "$client@$version" --shard "$shard" --missing --results results "${cases[@]}" 2>&1 | tee "$out/log.txt" || status=$?
  git ls-files --others --exclude-standard results | xargs --no-run-if-empty cp --parents --target-directory "$out"
  if [[ $status != 0 && $status != 124 ]] || grep -q '^warning: .* is skipped: ' "$out/log.txt"; then
    echo "- \`$client\` could not be installed or run, or fails the plain tool call. Its jobs have the logs." >"$out/broken.md"
    return 1
  fi
}

# propose IN: takes in each job's folder under IN, and brings the one pull request up to date.
propose() {
  local body folder open
  body=$(mktemp)
  mkdir -p "$1"
  pending
  echo 'New results from the scheduled runs. Read the recordings of what changed before merging.' >"$body"
  # Each shard of a broken client says the same.
  find "$1" -maxdepth 2 -name broken.md -exec cat {} + | sort --unique >>"$body"
  for folder in "$1"/*/; do
    if [ -d "$folder/results" ] && ! lab import --own "$folder/results"; then
      echo "- Some results of \`$(basename "$folder")\` were refused." >>"$body"
    fi
  done
  cat "$body" >>"$GITHUB_STEP_SUMMARY"
  # Results that wait on the branch may be from before a change of the rules.
  lab rejudge
  lab pack
  lab export
  git add --all results compat.json matrix.json
  if git diff --cached --quiet -- results; then return 0; fi
  if [ "$(git write-tree)" != "$pushed" ]; then
    git -c user.name='github-actions[bot]' -c user.email='41898282+github-actions[bot]@users.noreply.github.com' \
      commit --quiet --message 'Record the latest releases'
    git push --force origin HEAD:refs/heads/watch
  fi
  # Also with nothing to push: a driver may have broken or been mended since.
  open=$(gh pr list --head watch --json number --jq length)
  if [ "$open" = 0 ]; then
    gh pr create --head watch --title 'Record the latest releases' --body-file "$body"
  else
    gh pr edit watch --body-file "$body"
  fi
}

"$@"
