import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratch } from '../../../test/support/lab.ts';
import { JUDGE_VERSION } from '../../judge/versions.ts';
import type { Summary } from '../../store/result.ts';
import type { RunReport } from '../run.ts';
import { type Baseline, readBaseline } from './baseline.ts';
import { cellsOfRun, gate } from './gate.ts';
import { updateBaseline } from './update.ts';
import { refusals } from './working.ts';

const HASH = 'a'.repeat(64);

/** Each line is "CLIENT CASE TRANSPORT STATUS". */
function run(...lines: string[]): RunReport {
  const results = lines.map((line) => {
    const [id, name, transport, status] = line.split(' ');
    return {
      client: { id },
      case: name,
      caseHash: HASH,
      profile: 'default',
      transport,
      status,
      cause: null,
    } as Summary;
  });
  return { results, unjudged: [], skipped: [], failedInstalls: [], interrupted: false };
}

const supported = { stdio: { status: 'supported' } };
const excused = { stdio: { status: 'test-failed' } };
const changed = { stdio: { status: 'supported', hash: 'b' } };
const CALL = 'mine tools/call stdio supported';

test.each<[string, object, string[], RegExp]>([
  ['an empty baseline', {}, [CALL], /of mine: the baseline is empty/],
  ['a client with nothing under it', { clients: { mine: null } }, [CALL], /the baseline is empty/],
  [
    'a renamed client',
    { clients: { mien: { 'tools/call': supported }, other: { 'tools/call': supported } } },
    [CALL],
    /only for "mien", "other"\. Did you mean "mien"\? If the client was renamed/,
  ],
  [
    'one renamed client of two',
    { clients: { mine: { 'tools/call': supported }, 'mine-old': { 'tools/call': supported } } },
    [CALL, 'mine-2 tools/call stdio supported'],
    /of mine-2: .*Did you mean "mine-old"/,
  ],
  ['only new cases', { clients: { mine: { 'a/b': supported } } }, [CALL], /none of the chosen cases/],
  ['only changed cases', { clients: { mine: { 'tools/call': changed } } }, [CALL], /every chosen case .* has changed/],
  [
    'only excused cases',
    { clients: { mine: { 'tools/call': supported, 'a/b': excused } } },
    ['mine a/b stdio test-failed'],
    /only excuse failed tests/,
  ],
  [
    'an excused plain call',
    { clients: { mine: { 'tools/call': excused, 'a/b': supported } } },
    ['mine tools/call stdio test-failed', 'mine a/b stdio supported'],
    /on stdio .* excuses a failed tools\/call/,
  ],
  [
    'an excused transport',
    { clients: { mine: { 'tools/call': supported, 'a/b': { http: excused.stdio } } } },
    [CALL, 'mine a/b http test-failed'],
    /on http .* holds no verdict/,
  ],
  [
    'a flaky entry whose test failed',
    { clients: { mine: { 'tools/call': { stdio: { status: 'supported', flaky: true } } } } },
    ['mine tools/call stdio test-failed'],
    /marked as flaky and could not be judged/,
  ],
  [
    'a newer judge',
    { judge: JUDGE_VERSION + 1, clients: { mine: { 'tools/call': supported } } },
    [CALL],
    /Upgrade mcp-lab/,
  ],
])('the gate fails on %s', (_name, baseline, lines, message) => {
  expect(gate(run(...lines), baseline as Baseline)).toMatchObject({
    passed: false,
    problems: [expect.stringMatching(message)],
  });
});

test('a transport that the run leaves out, or that no longer applies, is not held against the baseline', () => {
  const baseline = { clients: { mine: { 'tools/call': { ...supported, http: excused.stdio } } } } as Baseline;
  const dropped = {
    client: 'mine',
    profile: 'default',
    case: 'tools/call',
    transport: 'http',
    caseHash: HASH,
  } as const;
  const report = { ...run(CALL), unjudged: [{ ...dropped, inapplicable: 'The client is not run on http.' }] };
  expect(gate(run(CALL), baseline).passed).toBe(true);
  expect(gate(report, baseline).passed).toBe(true);
  expect(refusals(cellsOfRun(report))).toEqual([]);
});

test.each([[[]], [['mine a/new stdio supported']]])('a shard of %j answers for the whole run', (lines) => {
  const shard = { index: 2, count: 2, tests: lines.length, total: 2, seconds: 0, fingerprint: '' };
  const allShards = cellsOfRun(run(CALL, 'mine a/new stdio supported'));
  const passes = (clients: object) =>
    gate({ ...run(...lines), shard }, { clients } as Baseline, 'linux', { allShards }).passed;
  expect(passes({ mine: { 'tools/call': supported } })).toBe(true);
  expect(passes({ old: { 'tools/call': supported } })).toBe(false);
  expect(passes({ mine: { 'tools/call': changed } })).toBe(false);
  expect(passes({ mine: { 'tools/call': excused } })).toBe(false);
});

test.each([
  [[CALL, 'mine a/b stdio test-failed'], []],
  [['mine tools/call stdio unsupported'], []],
  [['mine tools/call stdio test-failed', CALL], []],
  [['mine a/a stdio partial', 'mine a/b stdio test-failed'], []],
  [['mine tools/call stdio test-failed', 'mine a/b stdio supported'], [/^tools\/call .* mine on stdio/]],
  [[CALL, 'mine tools/call http test-failed'], [/^tools\/call .* mine on http/]],
  [[CALL, 'other tools/call stdio test-failed'], [/^tools\/call .* other on stdio/]],
  [['mine a/b stdio test-failed'], [/^No test of mine on stdio/]],
  [[CALL, 'mine a/b http test-failed'], [/^No test of mine on http/]],
])('an update from %j is refused for %s', (lines, messages) => {
  expect(refusals(cellsOfRun(run(...lines)))).toEqual(messages.map((each) => expect.stringMatching(each)));
});

test('an update mends an excused plain call that is marked as flaky', () => {
  const text = 'clients: { mine: { tools/call: { stdio: { status: test-failed, flaky: true } } } }';
  const file = join(scratch({ 'b.yaml': text }), 'b.yaml');
  expect(gate(run(CALL), readBaseline(file)).passed).toBe(false);
  updateBaseline(file, run(CALL));
  expect(gate(run(CALL), readBaseline(file)).passed).toBe(true);
});
