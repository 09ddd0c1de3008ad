import { join } from 'node:path';
import { expect, test } from 'vitest';
import { buildSite, exportResults, importResults, matrix, rejudge, verify } from '../../lab/index.ts';
import { scratch } from '../support/lab.ts';
import { rewriteResults } from '../support/stored.ts';
import { labWithCase } from './lab-with-case.ts';

const withEvent = (result, event) => ({ ...result, traffic: [...result.traffic, event] });
const SCREEN = { seq: 99, ms: 1, kind: 'screen', text: '<b>shown</b>' };

test.each([
  ['the surface "terminal"', (result) => ({ ...result, surface: 'terminal' })],
  ['the transport "websocket"', (result) => ({ ...result, transport: 'websocket' })],
  ['the event kind "screen"', (result) => withEvent(result, SCREEN)],
  ['the evidence kind "screen"', (result) => ({ ...result, steps: [{ ...result.steps[0], evidence: 'screen' }] })],
  ['version 99 of the judge', (result) => ({ ...result, judgeVersion: 99 })],
])('a result with %s is kept, shown and reported as newer', async (word, change) => {
  const { dir, results, options, run, command, read } = labWithCase();
  const [{ id }] = await run();
  rewriteResults(results, change);
  expect(verify({ results })).toMatchObject({ results: 1, damage: [], newer: [expect.stringContaining(word)] });
  expect(rejudge(options)).toMatchObject({ corrected: [], confirmed: 0, skipped: [{ id }] });
  expect(matrix(options)).toMatchObject([{ id, status: 'supported' }]);
  for (const args of [['show', id], ['diff', id, id], ['matrix'], ['history', 'acme']])
    expect(await command(...args)).toMatchObject({ status: 0, stdout: expect.not.stringContaining('undefined') });
  buildSite({ ...options, out: join(dir, 'site') });
  expect(read('site', 'tests', `${id}.html`)).not.toMatch(/undefined|<b>shown/);

  exportResults({ ...options, out: join(dir, 'compat.json') });
  const [elsewhere, warnings] = [join(scratch(), 'results'), []];
  const report = importResults([join(dir, 'compat.json')], {
    results: elsewhere,
    onWarning: (text) => warnings.push(text),
  });
  expect([report.refused, warnings]).toEqual([[], [expect.stringContaining(word)]]);
  expect([matrix({ results: elsewhere }), verify({ results: elsewhere }).damage]).toMatchObject([[{ id }], []]);
});

test("a stranger's newer verdict that this lab cannot see in the recording is kept, and fills no cell", async () => {
  const { results: theirs, run } = labWithCase({ expect: '[{ reaches: unsent }]' });
  await run();
  rewriteResults(theirs, (result) => ({ ...withEvent(result, SCREEN), status: 'supported' }));
  const results = join(scratch(), 'results');
  expect(importResults([theirs], { results })).toMatchObject({
    refused: [],
    imported: [{ submitted: { unchecked: true } }],
  });
  expect([matrix({ results }), verify({ results })]).toMatchObject([[], { results: 1, damage: [] }]);
});

test.each([
  ['an unknown status', (result) => ({ ...result, status: 'splendid' })],
  ['an event with no place in the sequence', (result) => withEvent(result, { kind: 'screen' })],
  ['a known event that lacks a field', (result) => withEvent(result, { seq: 99, ms: 1, kind: 'message' })],
  ['a surface that is no word', (result) => ({ ...result, surface: '../up' })],
])('%s is still damage', async (_name, change) => {
  const { results, run } = labWithCase();
  await run();
  rewriteResults(results, change);
  expect(verify({ results })).toMatchObject({ results: 0, newer: [], damage: [expect.any(String)] });
});
