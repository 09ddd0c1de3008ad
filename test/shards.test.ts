import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import type { Cell } from '../lab/store/cells.ts';
import { PACKAGE_ROOT } from '../lab/system/paths.ts';
import { jsonLines, lab, reference, scratch, start } from './support/lab.ts';

const SHARDS = [1, 2, 3, 4];
const builtIn = (id: string) => readFileSync(join(PACKAGE_ROOT, 'cases', `${id}.yaml`), 'utf8');

/** The client fails `results/empty`, so of the two cases with `unless` one applies. */
function withCases() {
  const ids = ['tools/call', 'prompts/get', 'resources/read', 'results/empty', 'results/unicode'];
  return scratch({
    ...Object.fromEntries(ids.map((id) => [`cases/${id}.yaml`, builtIn(id)])),
    'cases/after/failure.yaml': `${builtIn('prompts/get')}unless: results/empty\n`,
    'cases/after/success.yaml': `${builtIn('prompts/get')}unless: resources/read\n`,
  });
}

const RUN = ['run', '--command', reference('--model', 'empty-is-error'), '--cases', 'cases'];

async function matrixOf(cwd: string, results: string) {
  const { stdout } = await lab(cwd, 'matrix', '--json', '--cases', 'cases', '--results', results);
  return jsonLines<Cell>(stdout).map((cell) => [cell.case, cell.transport, cell.status, cell.cause, cell.flaky]);
}

test('four shards, run apart and merged, give the matrix of one run', async () => {
  const cwd = withCases();
  await lab(cwd, ...RUN, '--results', 'whole');
  const ran: string[] = [];
  const told: string[] = [];
  for (const index of SHARDS) {
    const { stdout, stderr } = await lab(cwd, ...RUN, '--shard', `${index}/4`, '--results', `part${index}`, '--json');
    ran.push(...jsonLines(stdout).map((result) => result.case));
    told.push(stderr.split('\n')[0] as string);
  }
  const parts = SHARDS.map((index) => `part${index}`);
  expect((await lab(cwd, 'import', '--own', ...parts, '--cases', 'cases', '--results', 'merged')).status).toBe(0);

  const whole = await matrixOf(cwd, 'whole');
  expect(await matrixOf(cwd, 'merged')).toEqual(whole);
  const once = ['after/failure', 'prompts/get', 'resources/read', 'results/empty', 'results/unicode'];
  expect(ran.sort()).toEqual([...once, ...SHARDS.map(() => 'tools/call')]);
  expect(new Set(told.map((line) => /^Shard \d\/4 of split (\w+)/.exec(line)?.[1])).size).toBe(1);

  // The results of the others do not move a shard, and it exports nothing unasked.
  await lab(cwd, 'import', '--own', 'part1', 'part2', '--cases', 'cases');
  const later = await lab(cwd, ...RUN, '--shard', '3/4', '--missing');
  expect(later.stderr.split('\n')[0]).toBe(told[2]);
  expect(existsSync(join(cwd, 'matrix.json'))).toBe(false);
});

test('a shard installs only its own clients', async () => {
  const cwd = scratch();
  const clients = ['--client', 'typescript-sdk-v1', '--client', 'typescript-sdk-v2', '--case', 'tools/call'];
  const tried: string[] = [];
  for (const index of [1, 2]) {
    // With an empty cache and no npm, each client that a shard wants is skipped by name.
    const env = { MCP_LAB_CACHE: join(cwd, 'cache'), PATH: cwd };
    const { stderr } = await start(cwd, ['run', ...clients, '--transport', 'stdio', '--shard', `${index}/2`], env).done;
    tried.push([...stderr.matchAll(/(\S+)@\S+ is skipped/g)].map(([, id]) => id).join());
  }
  expect(tried).toEqual(['typescript-sdk-v1', 'typescript-sdk-v2']);
});

test('a gate holds each shard to its own cells, and passes one that has none', async () => {
  const cwd = scratch();
  const run = (command: string, ...more: string[]) =>
    lab(cwd, 'run', '--command', command, '--case', 'tools/call', '--baseline', 'baseline.yaml', ...more);
  await run(reference(), '--update-baseline');
  expect((await run(reference('never-call'), '--shard', '1/2')).status).toBe(1);
  expect((await run(reference('never-call'), '--shard', '2/2')).status).toBe(0);
});

test.each([
  [['2'], 'It must be K/N'],
  [['1.5/4'], 'It must be K/N'],
  [['0/4'], 'There is no shard 0/4'],
  [['5/4'], 'There is no shard 5/4'],
  [['1/2', '--update-baseline', 'baseline.yaml'], 'does not go with --shard'],
  [['1/2', '--case', 'none', '--out', join(PACKAGE_ROOT, 'other.json')], "would replace the lab's matrix.json"],
])('--shard %j is refused', async (args, message) => {
  const { status, stderr } = await lab(scratch(), 'run', '--command', reference(), '--shard', ...args);
  expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
});
