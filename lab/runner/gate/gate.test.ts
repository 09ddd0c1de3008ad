import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import type { OwnDriver } from '../../../clients/_shared/driver.ts';
import { scratch } from '../../../test/support/lab.ts';
import { renderJunit } from '../../report/junit.ts';
import { renderMarkdown } from '../../report/markdown.ts';
import type { Summary } from '../../store/result.ts';
import type { RunReport } from '../run.ts';
import { type Baseline, readBaseline } from './baseline.ts';
import { gate } from './gate.ts';
import { presentRun } from './present.ts';
import { ruledOut } from './unplanned.ts';
import { updateBaseline } from './update.ts';
import { headline } from './wording.ts';

const HASH = '123456789012'.padEnd(64, 'a');

function result(status: string, more: object = {}) {
  const client = { id: 'c', name: 'C', version: '1' };
  const base = { id: 'r1', case: 'a/b', caseHash: HASH, client, profile: 'default', transport: 'stdio', durationMs: 5 };
  return { ...base, status, reason: null, cause: null, ...more } as Summary;
}

function report(...results: Summary[]): RunReport {
  return { results, unjudged: [], skipped: [], failedInstalls: [], interrupted: false };
}

/** A second cell that is as its entry says, since a gate that compares nothing fails for that alone. */
const STEADY = result('supported', { case: 'z/z' });

function holding(entry: object) {
  const steady = { stdio: { status: 'supported' } };
  return { clients: { c: { 'a/b': { stdio: { hash: HASH.slice(0, 12), ...entry } }, 'z/z': steady } } } as Baseline;
}

const limit = (value: number) => ({ measurement: { value, of: 1000, unit: 'characters', text: '' } });

test.each([
  [{ status: 'supported' }, [result('supported')], 'same', true],
  [{ status: 'supported' }, [result('partial')], 'worse', false],
  [{ status: 'supported' }, [result('unsupported'), result('supported')], 'worse', false],
  [{ status: 'unsupported' }, [result('unsupported')], 'same', true],
  [{ status: 'unsupported' }, [result('supported')], 'stale', false],
  [{ status: 'partial', limit: 500 }, [result('partial', limit(400))], 'shrunk', false],
  [{ status: 'partial', limit: 500 }, [result('partial', limit(495))], 'same', true],
  [{ status: 'partial', limit: 500 }, [result('partial', limit(600))], 'grown', true],
  [{ status: 'unsupported' }, [result('test-failed'), result('test-failed')], 'unjudged', false],
  [{ status: 'supported' }, [result('test-failed'), result('supported')], 'same', true],
  [{ status: 'test-failed' }, [result('test-failed')], 'same', true],
  [{ status: 'test-failed' }, [result('supported')], 'stale', false],
  [{ status: 'supported', flaky: true }, [result('partial')], 'flaky', true],
  [{ status: 'partial', flaky: true, win32: { status: 'supported' } }, [result('partial')], 'flaky', true],
  [{ status: 'supported', hash: 'other' }, [result('test-failed')], 'changed', true],
  [{ status: 'supported' }, [result('test-failed', { case: 'a/new' })], 'new', true],
  [{ status: 'supported', win32: { status: 'partial' } }, [result('partial')], 'same', true],
  [{ status: 'supported', darwin: { status: 'partial' } }, [result('partial')], 'worse', false],
])('%j against run %#', (entry, results, kind, passed) => {
  expect(gate(report(...results, STEADY), holding(entry), 'win32')).toMatchObject({
    cells: [{ kind }, { kind: 'same' }],
    problems: [],
    passed,
  });
});

test('a run that judged nothing does not pass', () => {
  const supported = holding({ status: 'supported' });
  expect(gate(report(), supported).passed).toBe(false);
  expect(gate(report(result('test-failed')), {}).passed).toBe(false);
  const place = { client: 'c', case: 'a/b', transport: 'stdio', profile: 'default', caseHash: HASH } as const;
  for (const [inapplicable, kind] of [
    [undefined, 'unjudged'],
    ['It is for 2026-07-28.', 'worse'],
  ]) {
    const run = { ...report(result('supported', { case: 'a/c' })), unjudged: [{ ...place, inapplicable }] };
    expect(gate(run, supported).cells[0]?.kind).toBe(kind);
  }
});

test('a misspelt platform is refused, since every update would write overrides', () => {
  expect(() => readBaseline(join(scratch({ 'b.yaml': 'platform: Linux' }), 'b.yaml'))).toThrow(/:1: platform.*"linux"/);
});

test('a pass says how much of it is excused', () => {
  expect(headline(gate(report(result('test-failed'), STEADY), holding({ status: 'test-failed' })))).toContain(
    'excuses 1',
  );
});

test('an update is stable, and keeps what people wrote', () => {
  const file = join(scratch(), 'b.yaml');
  const run = report(result('partial', limit(500)), result('supported', { case: 'a/a' }));
  updateBaseline(file, run, 'linux');
  const edited = readFileSync(file, 'utf8')
    .replace('limit: 500', 'limit: 500, reason: 1.10')
    .replace('    a/b', '    # Ours.\n    a/b');
  writeFileSync(file, `\ufeff${edited.replaceAll('\n', '\r\n')}`);
  updateBaseline(file, report(result('partial', limit(503))), 'linux');
  expect(readFileSync(file, 'utf8')).toBe(edited);

  updateBaseline(file, report(result('unsupported'), result('supported', { case: 'a/a' })), 'win32');
  expect(readBaseline(file).clients?.c).toEqual({
    'a/a': { stdio: { status: 'supported', hash: '123456789012' } },
    'a/b': {
      stdio: {
        status: 'partial',
        limit: 500,
        reason: '1.10',
        hash: '123456789012',
        win32: { status: 'unsupported', hash: '123456789012' },
      },
    },
  });
  updateBaseline(file, run, 'win32');
  expect(readFileSync(file, 'utf8')).toBe(edited);
});

test.each([
  ['b.yaml', ''],
  ['b.yaml', '# Mine.\n'],
  ['b.yaml', 'clients:\n'],
  ['b.json', '{}'],
])('an update fills %s that holds %j', (name, text) => {
  const file = join(scratch({ [name]: text }), name);
  updateBaseline(file, report(result('partial')));
  expect(gate(report(result('partial')), readBaseline(file)).cells[0]?.kind).toBe('same');
  expect(readFileSync(file, 'utf8')).toContain(name === 'b.json' ? '"status": "partial"' : text);
});

const ENTRY = 'platform: linux\nclients:\n  c:\n    a/b:\n      ';

test.each([
  ['stdio: { status: supported }', 'linux', undefined],
  ['stdio: { status: partial }', 'linux', 'No.'],
  ['stdio: { status: supported } # Kept', 'linux', 'No.'],
  ['stdio: { status: supported, win32: { status: partial, reason: Kept } }', 'linux', 'No.'],
  ['stdio: { status: supported, reason: Kept, win32: { status: supported } }', 'win32', 'No.'],
])('an update accepts that %j has no result on %s (%s)', (entry, platform, inapplicable) => {
  const file = join(scratch({ 'b.yaml': `${ENTRY}${entry}\n` }), 'b.yaml');
  const place = { client: 'c', case: 'a/b', transport: 'stdio', profile: 'default', caseHash: HASH } as const;
  const run = { ...report(result('partial', { case: 'a/c' })), unjudged: [{ ...place, inapplicable }] };
  expect(gate(run, readBaseline(file), platform).passed).toBe(false);
  updateBaseline(file, run, platform);
  expect(gate(run, readBaseline(file), platform).passed).toBe(true);
  expect(readFileSync(file, 'utf8').includes('Kept')).toBe(entry.includes('Kept'));
});

test.each([
  '# Kept\n',
  'stdio:\n        status: partial\n        limit: 5 # Kept\n',
  'stdio:\n        status: supported\n        win32: { status: partial } # Kept\n',
  'http: &both { status: partial, reason: Kept }\n      stdio: *both\n',
])('an update keeps the words in %j', (entry) => {
  const file = join(scratch({ 'b.yaml': ENTRY + entry }), 'b.yaml');
  for (const platform of ['linux', 'win32']) updateBaseline(file, report(result('supported')), platform);
  expect(gate(report(result('supported')), readBaseline(file), 'win32').cells[0]?.kind).toBe('same');
  expect(readFileSync(file, 'utf8').match(/Kept/g)).toHaveLength(entry.includes('&') ? 2 : 1);
});

test('an entry that the run never comes to is noticed', () => {
  const entry = { status: 'supported' } as const;
  const baseline = { clients: { mine: { 'tools/call': { stdio: entry, http: entry }, 'tools/cal': null } } };
  const version = { args: ['--version'], pattern: '(.+)' };
  const driver: OwnDriver = { name: 'M', kind: 'tool', programs: [['m']], version, transports: ['stdio'] };
  const own = { id: 'mine', driver };
  expect(ruledOut(baseline, { own, cases: ['tools/call'] })).toMatchObject([{ transport: 'http' }]);
  expect(ruledOut(baseline, { own, cases: ['tools/call'], transport: 'stdio' })).toEqual([]);
  expect(ruledOut(baseline, { own, cases: ['prompts/get'] })).toEqual([]);
});

test("a client's text stays text in the reports", () => {
  const reason = ']]></failure><img src=x> | [a](https://evil.example) @someone \u0007\n# Title';
  const found = gate(report(result('partial', { reason })), holding({ status: 'supported' }));
  const cases = new Map([['a/b', { title: 'T', spec: { url: 'https://spec.example/a', level: 'must' as const } }]]);
  const xml = renderJunit(presentRun(found, cases));
  expect(xml).toContain('tests="1" failures="1" errors="0"');
  expect(xml.match(/<\/?[a-z]+/g)?.join('')).toBe(
    '<testsuites<testsuite<testcase<failure</failure</testcase</testsuite</testsuites',
  );
  expect(xml).not.toContain('\u0007');
  const summary = renderMarkdown(presentRun(found, cases));
  expect(summary).toContain('[no breach](https://spec.example/a)');
  expect(summary).not.toMatch(/[^\\]<img|[^\\]\]\(https:\/\/evil|@someone|^# Title/m);
});
