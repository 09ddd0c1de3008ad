import { execFileSync } from 'node:child_process';
import { appendFileSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { PACKAGE_ROOT } from '../lab/paths.ts';
import { reference, resultOf, scratch } from '../test/support/lab.ts';
import { generatedFiles } from './generated.ts';
import { rewrittenResults, staleExports } from './record-checks.ts';

test.each([
  ['appended', (file: string) => appendFileSync(file, 'three\n'), 0],
  ['changed', (file: string) => writeFileSync(file, 'one\n2\n'), 1],
  ['removed', (file: string) => writeFileSync(file, 'one\n'), 1],
  ['deleted with its file', (file: string) => rmSync(file), 1],
])('a line that is %s, committed or not', (_name, change, problems) => {
  const cwd = scratch({ 'results/a/run.jsonl': 'one\ntwo\n', '.gitattributes': '*.jsonl -diff\n' });
  const git = (...args: string[]) =>
    execFileSync('git', ['-c', 'user.name=test', '-c', 'user.email=test@example.com', ...args], { cwd });
  git('init', '-q');
  git('add', '.');
  git('commit', '-qm', 'first');
  change(join(cwd, 'results/a/run.jsonl'));
  expect(rewrittenResults(cwd)).toHaveLength(problems);
  git('commit', '-qam', 'second');
  git('commit', '-qm', 'third', '--allow-empty');
  expect(rewrittenResults(cwd)).toHaveLength(problems);
});

test('an export that lacks a result is stale', async () => {
  const dir = scratch();
  await resultOf(dir, reference());
  expect(staleExports(dir)).toEqual([]);
  await resultOf(dir, reference(), 'tools/call', '--results', 'results');
  expect(staleExports(dir)).toHaveLength(2);
});

test.each(Object.entries(generatedFiles()).map(([path, text]) => ({ path, text })))(
  '$path is what "npm run generate" writes',
  ({ path, text }) => {
    expect(readFileSync(join(PACKAGE_ROOT, path), 'utf8')).toBe(text);
  },
);
