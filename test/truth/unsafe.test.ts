import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { supportIn } from '../../lab/publish/support/lookup.ts';
import { cellsOf } from '../../lab/store/cells.ts';
import { cell } from '../support/cells.ts';
import { jsonLines, lab, reference, scratch } from '../support/lab.ts';

const crash = { cause: 'client-crashed', likelyCause: 'case-input' };

test.each([
  ['a crash that repeats', [crash, crash], true],
  ['a single crash', [crash], undefined],
  ['a client that crashes on anything', [{ cause: 'client-crashed' }, { cause: 'client-crashed' }], undefined],
])('after %s, the lookup knows whether the input is unsafe', (_name, runs, unsafe) => {
  const cells = cellsOf(runs.map((run, index) => cell('1', 'test-failed', { ...run, id: `r${index}` })));
  const answer = supportIn({ cells }, cells[0].client.id, cells[0].case);
  expect([cells[0].status, answer.status, answer.unsafe]).toEqual(['test-failed', 'unknown', unsafe]);
});

test('crashes in later runs, with and without the plain call, reach the matrix and the export', async () => {
  const dir = scratch();
  const command = `case "$MCP_LAB_ASK" in *greet*) ${reference()} >/dev/null; exit 1;; *) ${reference()};; esac`;
  const run = (...more: string[]) => lab(dir, 'run', '--command', command, '--name', 'acme@1.0.0', ...more);
  await run('--case', 'tools/call');
  await run('--case', 'prompts/get', '--missing');
  await run('--case', 'prompts/get');
  const shown = jsonLines((await lab(dir, 'matrix', '--case', 'prompts/get', '--json')).stdout);
  expect(shown).toMatchObject([{ status: 'test-failed', unsafe: true }]);
  const exported = JSON.parse(readFileSync(join(dir, 'matrix.json'), 'utf8'));
  expect(supportIn(exported, 'acme', 'prompts/get')).toMatchObject({ status: 'unknown', unsafe: true });
});
