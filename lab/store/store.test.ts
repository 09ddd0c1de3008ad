import { appendFileSync, cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { reference, scratch } from '../../test/support/lab.ts';
import { exportResults, findResult, history, matrix, rejudge, retract, run, verify } from '../index.ts';
import { withDigest } from './result.ts';
import { resultFiles } from './scan.ts';

async function stored(...faults: string[]) {
  const dir = scratch();
  const results = join(dir, 'results');
  const ids: string[] = [];
  for (const fault of faults) {
    const report = await run({ command: { line: reference(fault), version: '1' }, cases: ['tools/call'], results });
    ids.push(report.results[0].id);
  }
  const file = join(results, resultFiles(results)[0]);
  const rewrite = (change: (result) => object) => {
    const { digest: _digest, ...result } = JSON.parse(readFileSync(file, 'utf8'));
    writeFileSync(file, `${JSON.stringify(withDigest(change(result)))}\n`);
  };
  return { dir, results, ids, file, rewrite, out: join(dir, 'compat.json') };
}

test('a retracted result leaves the matrix, and stays in history and in the export', async () => {
  const { results, ids, out } = await stored('', 'drop-result');
  expect(matrix({ results })).toMatchObject([{ id: ids[1], status: 'partial' }]);
  retract(ids[1].slice(0, 8), 'Our mistake.', { results });
  expect(matrix({ results })).toMatchObject([{ id: ids[0], status: 'supported' }]);
  expect(history('command', { results }).map(({ id, retraction }) => [id, retraction?.reason])).toEqual([
    [ids[0], undefined],
    [ids[1], 'Our mistake.'],
  ]);
  expect(() => retract(ids[1], 'Again.', { results })).toThrow('retracted already');
  exportResults({ results, out });
  expect(JSON.parse(readFileSync(out, 'utf8'))).toMatchObject({
    retractions: [{ retracts: ids[1] }],
    results: [{ id: ids[0] }, { id: ids[1] }],
  });
  expect(verify({ results }).damage).toEqual([]);
});

test('a torn last line is reported, and the rest opens', async () => {
  const { results, file, ids } = await stored('');
  expect(matrix({ results })).toHaveLength(1);
  appendFileSync(file, '{"formatVersion":1,"id":"abc');
  const warnings: string[] = [];
  expect(findResult(ids[0], { results, onWarning: (message) => warnings.push(message) }).result.status).toBe(
    'supported',
  );
  expect(warnings).toEqual([`${file}:2: the last line is torn`]);
  expect(verify({ results })).toMatchObject({ results: 1, damage: warnings });
});

test('an edited result is damage, and is never published', async () => {
  const { results, file, out } = await stored('drop-result');
  expect(matrix({ results })).toHaveLength(1);
  writeFileSync(file, readFileSync(file, 'utf8').replace('"partial"', '"supported"'));
  expect(verify({ results }).damage).toEqual([expect.stringContaining('does not match its digest')]);
  expect([matrix({ results }), exportResults({ results, out }).results]).toEqual([[], 0]);
});

test('an edit with a fresh digest is found by judging again', async () => {
  const { results, rewrite } = await stored('drop-result');
  rewrite((result) => ({ ...result, status: 'supported' }));
  expect(verify({ results }).damage).toEqual([
    expect.stringContaining('its recording gives status partial, not supported'),
  ]);
});

test('a missing case definition is damage', async () => {
  const { results } = await stored('');
  rmSync(join(results, '_cases'), { recursive: true });
  expect(verify({ results }).damage).toEqual([expect.stringContaining('is missing or changed')]);
});

test('a result of an older judge is no damage, and needs no new run', async () => {
  const { results, rewrite } = await stored('');
  rewrite((result) => ({ ...result, judgeVersion: 1, status: 'partial' }));
  expect(verify({ results })).toMatchObject({ results: 1, otherJudge: 1, damage: [] });
  expect(history('command', { results })).toMatchObject([{ status: 'partial', stale: false, current: false }]);
  const again = await run({ command: { line: reference('') }, cases: ['tools/call'], results, missing: true });
  expect(again.results).toEqual([]);
  rejudge({ results });
  expect(history('command', { results })).toMatchObject([{ status: 'supported', current: true }]);
  expect(verify({ results })).toMatchObject({ otherJudge: 0, corrections: 1, damage: [] });
});

test('runs that disagree are flaky, and other settings are never blended', async () => {
  const { results, file, rewrite } = await stored('');
  cpSync(file, join(results, 'command', 'first.jsonl'));
  rewrite((result) => ({ ...result, id: 'z', status: 'partial' }));
  expect(matrix({ results })).toMatchObject([{ flaky: true }]);
  rewrite((result) => ({ ...result, platform: { ...result.platform, os: 'other' } }));
  expect(matrix({ results })).toMatchObject([{ flaky: false }, { flaky: false }]);
});

test('folders merge by copying, and a broken index is rebuilt', async () => {
  const [mine, theirs] = [await stored(''), await stored('never-call')];
  for (const { results } of [mine, theirs]) expect(history('command', { results })).toHaveLength(1);
  cpSync(theirs.results, mine.results, { recursive: true });
  cpSync(theirs.file, join(mine.results, 'command', 'copy.jsonl'));
  expect(history('command', mine)).toHaveLength(2);
  const local = join(mine.results, '.local');
  for (const name of readdirSync(local))
    if (name.endsWith('.sqlite')) writeFileSync(join(local, name), 'x'.repeat(5000));
  expect(history('command', mine)).toHaveLength(2);
  expect(verify(mine)).toMatchObject({ results: 2, damage: [] });
});
