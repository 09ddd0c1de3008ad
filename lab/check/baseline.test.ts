import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratch } from '../../test/support/lab.ts';
import { gateOf, readBaseline, writeBaseline } from './baseline.ts';
import type { CheckReport } from './check.ts';

const finding = (tool: string) => ({ client: 'c', tool, case: 'a/b' });

function updated(name: string, text: string, ...tools: string[]) {
  const file = join(scratch({ [name]: text }), name);
  const report = { findings: tools.map(finding), clients: [{ id: 'c', inconclusive: null }] } as unknown as CheckReport;
  writeBaseline(file, gateOf(report, readBaseline(file, true)));
  expect(gateOf(report, readBaseline(file, false))).toEqual({ fresh: [], gone: [] });
  return readFileSync(file, 'utf8');
}

test('an update keeps comments, reasons and the entries of other clients', () => {
  const kept = '  # Known.\n  - { client: c, tool: b, case: a/b, reason: 1.10 } # Until May.\n';
  const other = '  - { client: other, case: a/b }\n';
  const before = `# Ours.\nfindings:\n${kept}  - { client: c, tool: mended, case: a/b }\n${other}`;
  const added = '  - client: c\n    tool: a\n    case: a/b\n';
  expect(updated('b.yaml', before, 'a', 'b')).toBe(`# Ours.\nfindings:\n${added}${kept}${other}`);
});

test('an update of a whole report leaves only the baseline', () => {
  const report = JSON.stringify({ date: 'then', findings: [{ ...finding('a'), message: 'Cut.', reason: 'See # 1' }] });
  const findings = [{ ...finding('a'), reason: 'See # 1' }, finding('b')];
  expect(updated('b.json', report, 'a', 'b')).toBe(`${JSON.stringify({ findings }, null, 2)}\n`);
});

test.each(['', 'findings: []\n'])('an update with nothing to accept leaves an empty list in %j', (text) => {
  expect(updated('b.yaml', text)).toBe('findings: []\n');
});
