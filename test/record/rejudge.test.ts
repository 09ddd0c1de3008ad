import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { buildSite, diff, exportResults, history, importResults, matrix, rejudge, verify } from '../../lab/index.ts';
import { supportIn } from '../../lab/publish/support/index.ts';
import { withDigest } from '../../lab/store/result.ts';
import { digestOf } from '../../lab/util/digest.ts';
import { reference, scratch } from '../support/lab.ts';
import { filesOf, rewriteRecords, rewriteResults } from '../support/stored.ts';
import { labWithCase, TOO_STRICT } from './lab-with-case.ts';

/** A result that a wrong rule has made partial, and that was corrected. */
async function corrected() {
  const lab = labWithCase(TOO_STRICT);
  const [{ id }] = await lab.run();
  lab.edit({});
  rejudge(lab.options);
  const verdicts = join(lab.results, '_verdicts');
  return { ...lab, id, verdictFile: join(verdicts, readdirSync(verdicts)[0]) };
}

test("a change to a case's expect is corrected with no client started, and no stored line changes", async () => {
  const { dir, results, json, command, edit, read } = labWithCase(TOO_STRICT);
  const counted = ['run', '--command', `echo started >> starts && ${reference()}`];
  const [first] = await json(...counted);
  const before = filesOf(results);
  edit({});
  expect((await command('matrix')).stderr).toContain('"mcp-lab rejudge"');
  expect([(await command('rejudge', '--check')).status, filesOf(results)]).toEqual([1, before]);

  expect((await command('rejudge')).stdout).toMatch(/partial \(MUST\) +✓ supported\nJudged 1 recording: 1 corrected/);
  expect(await json('matrix')).toMatchObject([{ id: first.id, status: 'supported', stale: false, flaky: false }]);
  expect(await json(...counted, '--missing')).toEqual([]);
  expect(read('starts')).toBe('started\n');
  const after = filesOf(results);
  expect(after).toMatchObject(before);

  expect(await json('rejudge')).toMatchObject([{ judged: 1, corrected: [], confirmed: 0 }]);
  expect([(await command('rejudge', '--check')).status, filesOf(results)]).toEqual([0, after]);
  expect(verify({ results: join(dir, 'results') })).toMatchObject({ corrections: 1, otherJudge: 0, damage: [] });
});

test('every reader has the latest verdict, and history and the pages have the earlier one', async () => {
  const { dir, id, options, command, json, read } = await corrected();
  expect(history('acme', options)).toMatchObject([
    { status: 'supported', reason: null, current: true, earlierVerdicts: [{ status: 'partial' }] },
  ]);
  expect((await command('history', 'acme')).stdout).toMatch(/supported.*corrected on \S+, was partial/);
  expect((await command('show', id)).stdout).toMatch(/^✓ supported.*earlier verdicts:\n.*partial/s);
  expect(await json('show', id)).toMatchObject([{ status: 'partial' }]);

  buildSite({ ...options, out: join(dir, 'site') });
  expect(supportIn(JSON.parse(read('site', 'matrix.json')), 'acme', 'my/text')).toMatchObject({ status: 'supported' });
  expect(read('site', 'tests', `${id}.html`)).toMatch(/class="status supported".*Earlier verdicts.*Partial/s);
  const { results, corrections, cases } = JSON.parse(read('site', 'compat.json'));
  expect([results, corrections]).toMatchObject([
    [{ status: 'partial' }],
    [{ corrects: id, verdict: { status: 'supported' } }],
  ]);
  expect(cases.map(({ hash }) => hash).sort()).toEqual([results[0].caseHash, corrections[0].caseHash].sort());
});

test('a change of the rules is never a regression or a flaky cell, before it is applied or after', async () => {
  const { dir, options, run, edit, read } = labWithCase();
  await run('1.0.0');
  await run('2.0.0');
  edit(TOO_STRICT);
  await run('2.0.0');
  const seen = () => {
    buildSite({ ...options, out: join(dir, 'site') });
    return {
      cells: matrix(options).map(({ status, flaky }) => [status, flaky]),
      changes: diff('acme@1.0.0', 'acme@2.0.0', options).differences.map(({ change }) => change),
      inFeed: read('site', 'changes.atom').includes('<entry>'),
    };
  };
  expect(seen()).toEqual({
    cells: [
      ['supported', false],
      ['partial', false],
    ],
    changes: ['unjudged'],
    inFeed: false,
  });
  rejudge(options);
  expect(seen()).toEqual({
    cells: [
      ['partial', false],
      ['partial', false],
    ],
    changes: [],
    inFeed: false,
  });
});

test('a verdict that new rules leave alone is confirmed, and so a true regression still shows', async () => {
  const { options, run, json, edit } = labWithCase();
  await run('1.0.0');
  edit({ more: 'transports: [stdio, http]' });
  await json('run', '--command', reference('drop-result'), '--name', 'acme@2.0.0');
  expect(rejudge(options)).toMatchObject({ corrected: [], confirmed: 1 });
  expect(diff('acme@1.0.0', 'acme@2.0.0', options).differences).toMatchObject([{ change: 'regression' }]);
  expect(history('acme@1.0.0', options)).toMatchObject([{ earlierVerdicts: [], current: true }]);

  const results = join(scratch(), 'results');
  importResults([options.results], { results, own: true });
  expect(diff('acme@1.0.0', 'acme@2.0.0', { results }).differences).toMatchObject([{ change: 'regression' }]);
});

test('a correction drops the fields that the new verdict lacks, and can itself be corrected', async () => {
  const { options, run, edit, results } = labWithCase();
  await run();
  rewriteResults(results, (result) => ({ ...result, measurement: { value: 1, of: 9, unit: 'tools', text: '' } }));
  rejudge(options);
  expect(matrix(options)[0].measurement).toBeUndefined();
  edit(TOO_STRICT);
  rejudge(options);
  expect(history('acme', options)).toMatchObject([
    { status: 'partial', earlierVerdicts: [{ measurement: { value: 1 } }, { status: 'supported' }] },
  ]);
});

test('a result of a case that no longer applies has no cell, and gets it back', async () => {
  const { options, run, edit } = labWithCase();
  await run();
  edit({ more: 'transports: [http]' });
  expect(rejudge(options).corrected).toMatchObject([{ notApplicable: 'It is not a case for stdio.' }]);
  expect([matrix(options), verify(options).damage]).toEqual([[], []]);
  edit({});
  rejudge(options);
  expect(matrix(options)).toMatchObject([{ status: 'supported' }]);
});

test.each([
  [
    'says what the recording does not',
    (each) => ({ ...each, verdict: { ...each.verdict, status: 'unsupported' } }),
    'its correction is wrong',
  ],
  ['hides a result', (each) => ({ ...each, notApplicable: 'No.' }), 'a case that does apply'],
  ['is for another recording', (each) => ({ ...each, resultDigest: '0'.repeat(64) }), 'made for another recording'],
  ['names no result', (each) => ({ ...each, corrects: 'gone' }), 'was judged again, but is not there'],
  ['names no definition', (each) => ({ ...each, caseHash: '0'.repeat(64) }), 'is missing or changed'],
  ['lacks a field', (each) => ({ ...each, at: undefined }), 'at: Invalid input'],
])('verify finds a correction that %s', async (_name, forge, message) => {
  const { results, verdictFile } = await corrected();
  rewriteRecords(verdictFile, forge);
  expect(verify({ results }).damage).toEqual([expect.stringContaining(message)]);
});

test.each([[true], [false]])('a corrected result keeps its latest verdict through an import (own: %s)', async (own) => {
  const { dir, options, results: from } = await corrected();
  exportResults({ ...options, out: join(dir, 'out', 'compat.json') });
  for (const file of [join(dir, 'out', 'compat.json'), from]) {
    const results = join(scratch(), 'results');
    expect(importResults([file], { results, own })).toMatchObject({ refused: [], imported: [{ status: 'supported' }] });
    expect([matrix({ results }), verify({ results })]).toMatchObject([
      [{ status: 'supported' }],
      { corrections: 1, damage: [] },
    ]);
    const files = filesOf(results);
    importResults([file], { results, own });
    expect(filesOf(results)).toEqual(files);
  }
});

test("a stranger's correction decides nothing, of their result or of the lab's", async () => {
  const { dir, results: theirs, verdictFile, options } = await corrected();
  rewriteRecords(verdictFile, (each) => ({ ...each, verdict: { ...each.verdict, status: 'unsupported' } }));
  const results = join(scratch(), 'results');
  importResults([theirs], { results });
  expect(matrix({ results })).toMatchObject([{ status: 'supported' }]);

  exportResults({ ...options, out: join(dir, 'compat.json') });
  rmSync(verdictFile);
  expect(JSON.parse(readFileSync(join(dir, 'compat.json'), 'utf8')).corrections).toHaveLength(1);
  importResults([join(dir, 'compat.json')], { results: theirs });
  expect(matrix({ results: theirs })).toMatchObject([{ status: 'partial' }]);
});

test("the rules that a stranger's copy was judged by never pass to the lab's original", async () => {
  const { results: theirs, verdictFile } = await corrected();
  const results = join(scratch(), 'results');
  importResults([theirs], { results });
  rmSync(verdictFile);
  importResults([theirs], { results, own: true });
  expect([matrix({ results }), verify({ results }).damage]).toMatchObject([[{ status: 'partial' }], []]);
});

test('a correction by rules that this lab lacks gets no verdict past the check', async () => {
  const { dir, results: theirs, options } = await corrected();
  rewriteResults(theirs, (result) => ({ ...result, status: 'supported' }));
  exportResults({ ...options, out: join(dir, 'compat.json') });
  const sent = JSON.parse(readFileSync(join(dir, 'compat.json'), 'utf8'));
  const newer = {
    ...sent.cases[0].test,
    expect: [{ check: 'new' }],
    uses: { ...sent.cases[0].test.uses, 'check:new': 1 },
  };
  const { digest: _, ...correction } = sent.corrections[0];
  sent.cases.push({ ...sent.cases[0], test: newer, hash: digestOf(newer) });
  sent.corrections = [withDigest({ ...correction, resultDigest: sent.results[0].digest, caseHash: digestOf(newer) })];

  const [file, results, warnings] = [
    join(scratch({ 'sent.json': JSON.stringify(sent) }), 'sent.json'),
    join(scratch(), 'results'),
    [],
  ];
  importResults([file], { results, onWarning: (text) => warnings.push(text) });
  expect([matrix({ results }), verify({ results }).damage, warnings]).toEqual([
    [],
    [],
    [expect.stringContaining('check:new')],
  ]);
});
