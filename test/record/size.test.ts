// The export's budget and the packing of runs, on many copies of two real results.
import { cpSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { brotliDecompressSync, gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { exportResults, findResult, history, importResults, matrix, pack, rejudge, verify } from '../../lab/index.ts';
import { withDigest } from '../../lab/store/result.ts';
import { jsonLines, lab, reference, resultOf, scratch } from '../support/lab.ts';
import { filesOf, rewriteResults } from '../support/stored.ts';

const CLIENTS = 10;

/** Two sweeps of ten clients, of which every other one misses. */
async function twoSweeps() {
  const [made, dir] = [scratch(), scratch()];
  const templates = [await resultOf(made, reference()), await resultOf(made, reference('drop-result'))];
  const results = join(dir, 'results');
  cpSync(join(made, 'results', '_cases'), join(results, '_cases'), { recursive: true });
  for (const run of ['old', 'new']) {
    for (let index = 0; index < CLIENTS; index++) {
      const { digest: _, ...template } = templates[index % 2];
      const client = { ...template.client, id: `c${index}` };
      const startedAt = new Date(Date.UTC(2026, run === 'old' ? 0 : 1, 1, index)).toISOString();
      const result = withDigest({ ...template, id: `${run}${index}`, run, client, startedAt });
      mkdirSync(join(results, client.id), { recursive: true });
      writeFileSync(join(results, client.id, `${run}.jsonl`), `${JSON.stringify(result)}\n`);
    }
  }
  const out = join(dir, 'out', 'compat.json');
  const exported = (options = {}) => {
    exportResults({ results, out, ...options });
    return { ...JSON.parse(readFileSync(out, 'utf8')), bytes: statSync(out).size };
  };
  return { dir, results, out, exported };
}

test('as the budget shrinks, superseded results go, then the traffic of passes, then that of misses, and never a cell', async () => {
  const { dir, exported } = await twoSweeps();
  const whole = exported();
  expect([whole.results.length, whole.archives, whole.results.some((each) => each.abridged)]).toEqual([20, [], false]);
  const stages = new Set();
  for (let budgetBytes = whole.bytes - 1; ; budgetBytes -= 1000) {
    const warnings = [];
    const { results, bytes } = exported({ budgetBytes, onWarning: (text) => warnings.push(text) });
    expect(results.map(({ id }) => id)).toEqual(whole.results.slice(CLIENTS).map(({ id }) => id));
    if (warnings.length > 0) break;
    expect(bytes).toBeLessThanOrEqual(budgetBytes);
    const forms = (status) =>
      results.filter((each) => each.status === status).map((each) => each.abridged?.kept ?? 'whole');
    if (forms('partial').some((form) => form !== 'whole')) expect(forms('supported')).not.toContain('whole');
    for (const form of forms('partial')) stages.add(form);

    for (const { abridged, ...result } of results.filter((each) => each.abridged)) {
      const original = jsonLines(gunzipSync(readFileSync(join(dir, 'out', abridged.archive))).toString()).find(
        ({ id }) => id === result.id,
      );
      const cited = abridged.kept === 'none' ? [] : result.steps.flatMap(({ proof }) => proof);
      expect(result).toEqual({ ...original, traffic: original.traffic.filter(({ seq }) => cited.includes(seq)) });
    }
  }
  expect([...stages]).toEqual(['whole', 'cited', 'none']);
});

test('--full abridges nothing, whatever the budget', async () => {
  const { exported } = await twoSweeps();
  expect(exported({ budgetBytes: 100, full: true })).toEqual(exported());
});

test('an abridged export imports whole with its archives, and names them where they are missing', async () => {
  const { dir, results: from, out, exported } = await twoSweeps();
  rewriteResults(from, (result) => ({ ...result, reason: 'Older words.' }));
  rejudge({ results: from });
  expect(exported({ budgetBytes: 100 })).toMatchObject({
    corrections: { length: 10 },
    archivedCorrections: [{ corrections: 10 }],
  });
  const results = join(scratch(), 'results');
  expect(importResults([out], { results, own: true })).toMatchObject({
    imported: { length: 20 },
    duplicates: 0,
    refused: [],
  });
  expect(history('c0', { results })).toEqual(history('c0', { results: from }));

  rmSync(join(dir, 'out', 'compat-archives'), { recursive: true });
  expect(importResults([out], { results })).toMatchObject({ duplicates: 10, refused: [] });
  const { refused } = importResults([out], { results: join(scratch(), 'results') });
  expect(refused.map(({ cause }) => cause)).toEqual(
    Array(10).fill(expect.stringContaining('compat-archives/2026-02.jsonl.gz')),
  );
});

test('packing keeps every byte and every answer, and leaves the newest runs plain', async () => {
  const { dir, results, exported } = await twoSweeps();
  const answers = () => [
    exported(),
    matrix({ results }),
    history('c1', { results }),
    findResult('old1', { results }),
    verify({ results }),
  ];
  const [before, files] = [answers(), filesOf(results)];
  expect((await lab(dir, 'pack')).stdout).toContain('Packed 10 superseded runs');
  const packed = filesOf(results);
  expect(Object.keys(packed).filter((name) => name.startsWith('c1'))).toEqual([
    join('c1', 'new.jsonl'),
    join('c1', 'old.jsonl.br'),
  ]);
  expect(brotliDecompressSync(readFileSync(join(results, 'c1', 'old.jsonl.br'))).toString('latin1')).toBe(
    files[join('c1', 'old.jsonl')],
  );
  expect(answers()).toEqual(before);
  expect([pack({ results }).packed, filesOf(results)]).toEqual([[], packed]);
  expect(importResults([results], { results: join(scratch(), 'results') }).imported).toHaveLength(20);
});

test('a run that comes back beside its packed copy loses nothing, and a broken pack is damage', async () => {
  const { results } = await twoSweeps();
  const file = join(results, 'c0', 'old.jsonl');
  const { digest: _, ...result } = JSON.parse(readFileSync(file, 'utf8'));
  pack({ results });
  writeFileSync(file, `${JSON.stringify(withDigest({ ...result, id: 'resumed' }))}\n`);
  expect(pack({ results }).packed).toHaveLength(1);
  expect(history('c0', { results }).map(({ id }) => id)).toEqual(['old0', 'resumed', 'new0']);

  writeFileSync(`${file}.br`, readFileSync(`${file}.br`).subarray(0, 100));
  expect(verify({ results }).damage).toEqual([expect.stringContaining('old.jsonl.br: cannot be read')]);
});
