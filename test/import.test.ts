import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import {
  exportResults,
  findResult,
  history,
  importResults,
  loadCases,
  matrix,
  retract,
  run,
  verify,
} from '../lab/index.ts';
import { identitiesIn } from '../lab/publish/identities.ts';
import { supportIn } from '../lab/publish/support/index.ts';
import { changesIn } from '../lab/store/changes.ts';
import { withDigest } from '../lab/store/result.ts';
import { resultFiles } from '../lab/store/scan.ts';
import { hashOfScreenshot } from '../lab/store/screenshots.ts';
import { digestOf } from '../lab/util/digest.ts';
import { cell } from './support/cells.ts';
import { lab, reference, scratch } from './support/lab.ts';

const [definition] = loadCases({ patterns: ['tools/call'] });
const command = { line: reference(''), version: '1' };
const PNG = Buffer.from('89504e470d0a1a0a00', 'hex');

/** Two real results of one cell: the first is supported, and the later one partial. */
let [theirs, good, later] = ['', undefined, undefined];

beforeAll(async () => {
  theirs = mkdtempSync(join(tmpdir(), 'lab-test-'));
  const made = async (fault: string) => {
    const options = { command: { ...command, line: reference(fault) }, cases: ['tools/call'], results: theirs };
    return findResult((await run(options)).results[0].id, { results: theirs }).result;
  };
  [good, later] = [await made(''), await made('drop-result')];
  return () => rmSync(theirs, { recursive: true });
});

const edited = ({ digest: _digest, ...result }, change: object) => withDigest({ ...result, ...change });
const lines = (...results: object[]) => results.map((each) => `${JSON.stringify(each)}\n`).join('');
const submission = (results: object[], more = {}) => JSON.stringify({ formatVersion: 1, cases: [], results, ...more });
const storedLines = (results: string) =>
  resultFiles(results)
    .map((file) => readFileSync(join(results, file), 'utf8'))
    .sort();

function inbox() {
  const dir = scratch();
  const [results, file] = [join(dir, 'results'), join(dir, 'sent.json')];
  const take = (content: string | Buffer, options = {}) => {
    writeFileSync(file, content);
    return importResults([file], { results, ...options });
  };
  return { dir, results, file, take };
}

test('a result is marked with its sender, verifies, and is taken in once', () => {
  const { results, take } = inbox();
  const hash = hashOfScreenshot(PNG);
  const sent = edited(good, { screenshot: hash });
  const cases = [{ ...definition, title: 'Their words' }];
  const file = submission([sent, sent], { sender: 'sender', cases, screenshots: { [hash]: PNG.toString('base64') } });
  expect(take(file)).toMatchObject({ imported: [{ id: good.id }], duplicates: 1, refused: [] });
  expect(findResult(good.id, { results })).toMatchObject({
    result: { submitted: { by: 'sender', digest: sent.digest } },
    definition: { title: definition.title },
  });
  const before = storedLines(results);
  expect(take(file, { from: 'another' })).toMatchObject({ imported: [], duplicates: 2, refused: [] });
  expect(storedLines(results)).toEqual(before);
  expect(verify({ results })).toMatchObject({ results: 1, otherJudge: 0, damage: [] });
});

test.each([
  ['flag', { from: 'flag' }, 'sender', 'operator'],
  ['sender', {}, 'sender', 'operator'],
  ['operator', {}, ' ', 'operator'],
  ['an unnamed sender', {}, undefined, ''],
])('the sender is "%s"', (by, options, sender, name) => {
  const { imported } = inbox().take(submission([edited(good, { operator: { name } })], { sender }), options);
  expect(imported[0].submitted.by).toBe(by);
});

const pretty = (value: unknown) => JSON.stringify(value, null, 2);

test.each([
  ['a BOM and CRLF', () => `\ufeff${lines(good, later).replaceAll('\n', '\r\n')}\r\n`],
  ['UTF-16', () => Buffer.from(`\ufeff${lines(good, later)}`, 'utf16le')],
  ['pretty-printed results', () => `${pretty(good)}\n${pretty(later)}`],
  ['an array', () => pretty([good, later])],
  ['a pretty-printed submission', () => pretty(JSON.parse(submission([good, later])))],
])('a file with %s gives the original lines', (_name, content) => {
  const { results, take } = inbox();
  expect(take(content(), { own: true }).refused).toEqual([]);
  expect(storedLines(results)).toEqual(storedLines(theirs));
});

const client = (id: string) => ({ client: { ...good.client, id } });

test.each([
  ['does not match its digest', () => ({ ...later, status: 'supported' })],
  ['its recording gives status partial, not supported', () => edited(later, { status: 'supported' })],
  ['does not derive from its secret and nonce', () => edited(later, { secret: good.secret })],
  ['has no secret', () => edited(later, { secret: null })],
  ['no definition of its case', () => edited(later, { caseHash: '0'.repeat(64) })],
  ['only in capitals', () => edited(later, { case: 'Tools/call' })],
  ['its screenshot', () => edited(later, { screenshot: '0'.repeat(64) })],
  ['in the future', () => edited(later, { startedAt: new Date(Date.now() + 3_600_000).toISOString() })],
  ["cannot be a client's id", () => edited(later, client('a/b'))],
  ["cannot be a client's id", () => edited(later, client('a.jsonl'))],
  ['client.id: ', () => edited(later, client('../out'))],
  ['run: ', () => edited(later, { run: '../../out' })],
  ['case: ', () => edited(later, { case: 'a/../../out' })],
  ['longer than', () => edited(later, { run: 'r'.repeat(300) })],
  ['another result already has this id', () => edited(later, { id: good.id })],
  ['needs a newer mcp-lab', () => edited(later, { formatVersion: 2 })],
  [
    'the digest that it was sent with',
    () => edited(later, { submitted: { by: '', at: good.startedAt, digest: good.digest } }),
  ],
])('refused, and the rest taken in: %s', (cause, make) => {
  const { dir, results, file, take } = inbox();
  const bad = make();
  expect(take(lines(good, bad))).toMatchObject({
    imported: [{ id: good.id }],
    refused: [{ at: `${file}:2`, id: bad.id, cause: expect.stringContaining(cause) }],
  });
  expect(verify({ results })).toMatchObject({ results: 1, damage: [] });
  expect(readdirSync(dir).sort()).toEqual(['results', 'sent.json']);
});

test("an older judge's result is judged again, and not refused", () => {
  const { results, take } = inbox();
  const report = take(lines(edited(good, { judgeVersion: 1, status: 'unsupported' })));
  expect(report).toMatchObject({ refused: [], corrected: 1, imported: [{ status: 'supported' }] });
  expect([matrix({ results }), verify({ results })]).toMatchObject([
    [{ status: 'supported' }],
    { otherJudge: 0, damage: [] },
  ]);
});

test("a sender's own case must match its hash, and fills no cell with a check that the lab lacks", () => {
  const { results, take } = inbox();
  const causes = (test: object, hash = digestOf(test)) => {
    const sent = edited(good, { id: hash.slice(0, 12), case: 'my/case', caseHash: hash });
    const cases = [{ ...definition, id: 'my/case', hash, test }];
    return take(submission([sent], { cases })).refused.map(({ cause }) => cause);
  };
  const unknown = { ...definition.test, expect: [{ check: 'new' }], uses: { 'check:new': 1 } };
  expect(causes(unknown, definition.hash)).toEqual([expect.stringContaining('does not match its hash')]);
  expect([causes(unknown), matrix({ results })]).toEqual([[], []]);
  expect([causes(definition.test), matrix({ results }).length]).toEqual([[], 1]);
  expect(verify({ results })).toMatchObject({ results: 2, newer: [expect.stringContaining('check:new')], damage: [] });
});

test('a screenshot must be the PNG image that its hash names', () => {
  const { take } = inbox();
  const text = Buffer.from('<html>');
  const cause = (hash: string) =>
    take(submission([edited(good, { screenshot: hash })], { screenshots: { [hash]: text.toString('base64') } }))
      .refused[0].cause;
  expect(cause(hashOfScreenshot(PNG))).toContain('missing or changed');
  expect(cause(hashOfScreenshot(text))).toContain('not a PNG');
});

test("compat.json brings its archives, and a folder's retractions count only as the lab's own", () => {
  const { dir, results, take } = inbox();
  const [shard, out] = [join(dir, 'shard'), join(dir, 'compat.json')];
  cpSync(theirs, shard, { recursive: true });
  exportResults({ results: shard, out, budgetBytes: 1 });
  expect(importResults([out], { results }).imported).toHaveLength(2);
  expect(() => take(submission([], { archives: [{ file: '../x.gz' }] }))).toThrow("outside the file's folder");

  retract(later.id, 'A mistake.', { results: shard });
  expect(importResults([shard], { results: join(dir, 'other') }).imported).toMatchObject([{ id: good.id }]);
  expect(importResults([shard], { results })).toMatchObject({ duplicates: 2, retractions: 0 });
  expect(matrix({ results })).toMatchObject([{ id: later.id }]);
  expect(importResults([shard], { results, own: true })).toMatchObject({ duplicates: 0, retractions: 1 });
  expect(importResults([shard], { results, own: true })).toMatchObject({ duplicates: 2, retractions: 0 });
  expect(matrix({ results }).map(({ id, submitted }) => [id, submitted])).toEqual([[good.id, undefined]]);
  expect(verify({ results })).toMatchObject({ results: 2, damage: [] });
});

test.each(['a', 'z'])('the original counts beside its submitted copy, in a file named %s', (name) => {
  const { dir, results, take } = inbox();
  take(lines(good));
  writeFileSync(join(results, 'command', `${name}.jsonl`), lines(good));
  const out = join(dir, 'compat.json');
  exportResults({ results, out });
  expect(JSON.parse(readFileSync(out, 'utf8')).results).toEqual([good]);
  expect(findResult(good.id, { results }).result).toEqual(good);
  expect(history('command', { results }).map(({ submitted }) => submitted)).toEqual([undefined]);
  expect(verify({ results })).toMatchObject({ results: 1, damage: [] });
});

test('verify finds a submitted result that was edited and given a fresh digest', () => {
  const { results, take } = inbox();
  take(lines(good));
  const changed = edited(findResult(good.id, { results }).result, client('other'));
  writeFileSync(join(results, resultFiles(results)[0]), lines(changed));
  expect(verify({ results }).damage).toEqual([expect.stringContaining('the digest that it was sent with')]);
});

test("a submitted result displaces none of the lab's from its cell, its id or compat.json", () => {
  const { dir, results, take } = inbox();
  const older = edited(good, { id: 'older', startedAt: '2026-01-01T00:00:00.000Z' });
  take(lines(older, good), { own: true });
  take(lines(edited(later, { id: `${good.id}x` })));
  expect(matrix({ results })).toMatchObject([{ id: good.id, flaky: false }]);
  expect(findResult(good.id, { results }).result).toEqual(good);
  const out = join(dir, 'compat.json');
  exportResults({ results, out });
  exportResults({ results, out, budgetBytes: readFileSync(out).length - 1 });
  expect(JSON.parse(readFileSync(out, 'utf8'))).toMatchObject({ results: [older, good], archives: [{ results: 1 }] });
});

test('--missing runs a cell that has only a submitted result', async () => {
  const { results, take } = inbox();
  take(lines(good));
  const again = async () => (await run({ command, cases: ['tools/call'], results, missing: true })).results.length;
  expect([await again(), await again()]).toEqual([1, 0]);
});

test("a submitted cell changes no answer that the lab's own give", () => {
  const submitted = { by: 'sender' };
  const rival = { id: 'rival', name: 'Rival', version: '1' };
  const cells = [
    cell('3', 'unsupported', { submitted, clientInfo: { name: 'other', version: '0' } }),
    cell('2', 'supported'),
    cell('2', 'unsupported', { submitted, transport: 'http' }),
    cell('1', 'unsupported', { submitted, client: rival }),
  ];
  const clients = identitiesIn(cells);
  expect(clients[0]).toEqual({ id: 'acme', name: 'Acme', sends: ['acme-mcp'], sendsVersion: true });
  const ask = (who, options = {}) => supportIn({ clients, cells }, who, 'tools/call', options);
  for (const who of ['acme', 'acme@3', { name: 'acme-mcp', version: '3' }])
    expect(ask(who)).toMatchObject({ status: 'supported', version: '2', submittedBy: undefined });
  expect(ask('acme', { transport: 'http' })).toMatchObject({ status: 'unsupported', submittedBy: 'sender' });
  expect(changesIn(cells)).toEqual([]);
});

test('the command says what it refused, and who sent the rest', async () => {
  const dir = scratch({
    'good.jsonl': lines(good),
    'torn.jsonl': lines(good, later).slice(0, -9),
    'cut.json': submission([good]).slice(0, -9),
  });
  const unreadable = await lab(dir, 'import', 'good.jsonl', 'cut.json');
  expect(unreadable).toMatchObject({ status: 2, stderr: expect.stringContaining('cut.json: is cut short') });
  expect(existsSync(join(dir, 'results'))).toBe(false);
  const torn = await lab(dir, 'import', 'torn.jsonl', '--from', 'them\x1b[2J');
  expect(torn).toMatchObject({ status: 1, stdout: expect.stringContaining('refused: torn.jsonl:2: ') });
  expect(await lab(dir, 'import', 'good.jsonl')).toMatchObject({
    status: 0,
    stdout: 'Imported 0 results; 1 already here.\n',
  });
  for (const args of [['matrix'], ['history', 'command'], ['show', good.id]])
    expect((await lab(dir, ...args)).stdout).toMatch(/sent by +them\\u001b\[2J/i);
});
