import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { reference, scratch } from '../../../test/support/lab.ts';
import type { Test } from '../../cases/schema.ts';
import { loadOneCase } from '../../catalogue/load.ts';
import { JUDGE_VERSION } from '../../judge/versions.ts';
import { digestOf } from '../../util/digest.ts';
import { readBaseline } from './baseline.ts';
import { hasChanged, hashesOf, judgedOtherwise } from './excuses.ts';
import { runGate } from './gated-run.ts';

// The lab after an upgrade: a later fixture, and a judge that decides only the cases about prompts differently.
vi.mock('../../../fixture-server/core/fixture.ts', async (original) => ({
  ...(await original<object>()),
  FIXTURE_REVISION: 99,
}));
vi.mock('../../judge/versions.ts', async (original) => {
  const real = await original<typeof import('../../judge/versions.ts')>();
  const next = real.JUDGE_VERSION + 1;
  const changes = { [next]: ({ ask }: Omit<Test, 'uses'>) => ask.some((each) => 'prompt' in each) };
  return {
    JUDGE_VERSION: next,
    lastJudgeChange: (each: Test, version: number) => real.lastJudgeChange(each, version, undefined, changes),
  };
});

const call = loadOneCase('tools/call').test;
const FIRST = { fixture: 1, auth: 1, 'behaviour:slow': 1, 'check:answered': 1 };

test.each([
  [{}, false],
  [{ uses: { ...FIRST, fixture: 2 } }, false],
  [{ uses: { ...FIRST, auth: 2 } }, false],
  [{ uses: { ...FIRST, 'behaviour:slow': 2 } }, false],
  [{ uses: { ...FIRST, 'check:answered': 2 } }, true],
  [{ timeout: 7 }, true],
  [{ expect: [] }, true],
])('with %j, an entry that holds the whole hash of the first revisions has changed: %s', (change, changed) => {
  const before = { ...call, uses: FIRST };
  const now = { ...before, ...change };
  const entry = { status: 'supported', hash: digestOf(before).slice(0, 12) } as const;
  expect(hasChanged({ case: 'a/b', caseHash: digestOf(now) }, entry, {}, new Map([['a/b', now]]))).toBe(changed);
});

test.each([
  [{ timeout: 7 }, false],
  [{ server: { ...call.server, instructions: 'New.' } }, false],
  [{ expect: [] }, true],
  [{ uses: { ...call.uses, 'check:answered': 2 } }, true],
])('with %j, an entry that says how its case was judged has changed: %s', (change, changed) => {
  const cell = { case: 'a/b', caseHash: '' };
  const entry = { status: 'supported', ...hashesOf(cell, new Map([['a/b', call]])) } as const;
  expect(hasChanged(cell, entry, {}, new Map([['a/b', { ...call, ...change }]]))).toBe(changed);
});

test('a judge excuses the cases that it or a version in between changed, and a newer one all', () => {
  const prompt = loadOneCase('prompts/get').test;
  const excused = (judge?: number) => [call, prompt, undefined].map((each) => judgedOtherwise({ judge }, each));
  expect(excused()).toEqual([false, false, false]);
  expect(excused(JUDGE_VERSION)).toEqual([false, false, false]);
  expect(excused(JUDGE_VERSION - 1)).toEqual([false, true, true]);
  expect(excused(JUDGE_VERSION - 2)).toEqual([true, true, true]);
  expect(excused(JUDGE_VERSION + 1)).toEqual([true, true, true]);
});

test('after an upgrade a regression still fails, and an update outdates only what the judge changed', async () => {
  const cwd = scratch();
  const baseline = join(cwd, 'b.yaml');
  const run = (line: string, cases: string[], updateBaseline = false) =>
    runGate({ command: { line }, cases, baseline, updateBaseline, results: join(cwd, 'results') });
  await run(reference(), ['tools/call', 'prompts/get', 'resources/read'], true);
  writeFileSync(baseline, readFileSync(baseline, 'utf8').replace(/judge: \d+/, `judge: ${JUDGE_VERSION - 1}`));
  const before = readBaseline(baseline).clients?.command;
  expect(call.uses.fixture).toBe(99);
  expect(before?.['tools/call']?.stdio?.hash).toBe(digestOf({ ...call, uses: { fixture: 1 } }).slice(0, 12));

  const { gate } = await run(reference('never-call'), ['tools/call', 'prompts/get']);
  expect(gate.cells.map((cell) => `${cell.case} ${cell.kind}`)).toEqual(['tools/call worse', 'prompts/get changed']);

  await run(reference(), ['tools/call'], true);
  expect(readBaseline(baseline).judge).toBe(JUDGE_VERSION);
  expect(readBaseline(baseline).clients?.command).toEqual({
    ...before,
    'prompts/get': { stdio: { status: 'supported', hash: 'outdated', judging: expect.any(String) } },
  });
});
