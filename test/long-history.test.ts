// A history that is longer than the budgets, made of one real result.
import { cpSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { buildSite, exportResults, history, matrix, rejudge, retract } from '../lab/index.ts';
import { supportIn } from '../lab/publish/support/index.ts';
import { withDigest } from '../lab/store/result.ts';
import { exportedResults, reachableResults } from '../scripts/perf/site-reach.ts';
import { lab, reference, resultOf, scratch } from './support/lab.ts';
import { rewriteResults } from './support/stored.ts';

const VERSIONS = Array.from({ length: 30 }, (_, index) => `1.${index}.0`);
const BROKEN = ['1.4.0', '1.5.0'];

/** Thirty releases, of which two drop the result. Each was run twice. */
async function thirtyReleases() {
  const [made, dir] = [scratch(), scratch()];
  const [good, bad] = [await resultOf(made, reference()), await resultOf(made, reference('drop-result'))];
  const results = join(dir, 'results');
  cpSync(join(made, 'results', '_cases'), join(results, '_cases'), { recursive: true });
  const lines = VERSIONS.flatMap((version, index) =>
    [0, 1].map((repeat) => {
      const { digest: _, ...result } = BROKEN.includes(version) ? bad : good;
      const startedAt = new Date(Date.UTC(2027, 0, 1 + 3 * index, repeat)).toISOString();
      return JSON.stringify(
        withDigest({
          ...result,
          id: `r${index}x${repeat}`,
          run: `run${index}`,
          startedAt,
          client: { ...good.client, version },
        }),
      );
    }),
  );
  writeFileSync(join(results, 'all.jsonl'), `${lines.join('\n')}\n`);
  return { dir, results, size: Buffer.byteLength(lines[0] as string) };
}

test('the exports and the site keep to their budgets, lose no result, and give the same answers', async () => {
  const { dir, results, size } = await thirtyReleases();
  const budgets = { results, budgetBytes: 8 * size, recentResults: 9 };
  const read = (...path: string[]) => JSON.parse(readFileSync(join(dir, ...path), 'utf8'));
  exportResults({ results, out: join(dir, 'whole', 'compat.json') });
  buildSite({ ...budgets, out: join(dir, 'site') });

  expect(statSync(join(dir, 'site', 'compat.json')).size).toBeLessThanOrEqual(budgets.budgetBytes);
  expect(read('site', 'compat.json').results.slice(-2)).toMatchObject([{ id: 'r28x1' }, { id: 'r29x1' }]);
  expect([exportedResults(join(dir, 'site')), reachableResults(join(dir, 'site')).size]).toEqual([
    { different: 60, lines: 60 },
    60,
  ]);

  expect(readdirSync(join(dir, 'site', 'tests'))).toHaveLength(budgets.recentResults);

  const [thin, whole] = [read('site', 'matrix.json'), read('whole', 'matrix.json')];
  const answers = (cells: never) =>
    VERSIONS.map((version) => supportIn(cells, `command@${version}`, 'tools/call').status);
  expect([thin.cells.length, whole.cells.length, answers(thin as never)]).toEqual([8, 30, answers(whole as never)]);
  expect(readFileSync(join(dir, 'site', 'changes.atom'), 'utf8')).toMatch(/1\.6\.0: 1 fix.*1\.4\.0: 1 regression/s);
});

test('the table shows the newest releases, and the index loses nothing by reading only some results', async () => {
  const { dir, results } = await thirtyReleases();
  const { stdout, stderr } = await lab(dir, 'matrix');
  expect([stdout.match(/1\.\d+\.0/g), stderr]).toEqual([
    ['1.27.0', '1.28.0', '1.29.0'],
    expect.stringContaining('27 earlier releases'),
  ]);
  retract('r29x1', 'A mistake.', { results });
  expect([matrix({ results }).length, history('command', { results }).length]).toEqual([30, 60]);
  expect(matrix({ results, clients: ['command@1.29.0'] })).toMatchObject([{ id: 'r29x0' }]);
});

test('the index and the whole scan give the same cells, through repeats, corrections and retractions', async () => {
  const { dir, results } = await thirtyReleases();
  const spoiled = ({ id }) => ['r2x0', 'r3x1', 'r4x1'].includes(id);
  rewriteResults(results, (result) => (spoiled(result) ? { ...result, status: 'unsupported' } : result));
  const cellsByBoth = () => {
    exportResults({ results, out: join(dir, 'compat.json') });
    const { cells } = JSON.parse(readFileSync(join(dir, 'matrix.json'), 'utf8'));
    expect(matrix({ results })).toEqual(cells);
    return cells.filter(({ flaky }) => flaky).length;
  };
  expect(cellsByBoth()).toBe(3);
  retract('r3x1', 'A mistake.', { results });
  expect(cellsByBoth()).toBe(2);
  rejudge({ results });
  expect(cellsByBoth()).toBe(0);
});
