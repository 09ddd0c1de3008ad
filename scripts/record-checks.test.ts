import { execFileSync } from 'node:child_process';
import { appendFileSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { brotliCompressSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { PACKAGE_ROOT } from '../lab/system/paths.ts';
import { rejudge } from '../lab/verdicts/rejudge.ts';
import { reference, resultOf, scratch } from '../test/support/lab.ts';
import { rewriteResults } from '../test/support/stored.ts';
import { generatedFiles } from './generated.ts';
import { outdatedVerdicts, rewrittenResults, staleExports } from './record-checks.ts';

function packAs(file: string, text: string) {
  writeFileSync(`${file}.br`, brotliCompressSync(text));
  rmSync(file);
}

test.each([
  ['packed', (file: string) => packAs(file, 'one\ntwo\n'), 0],
  ['lost in packing', (file: string) => packAs(file, 'one\n'), 1],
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

test("a published verdict that is not today's fails the check until it is judged again", async () => {
  const dir = scratch();
  await resultOf(dir, reference());
  expect(outdatedVerdicts(dir)).toEqual([]);
  rewriteResults(join(dir, 'results'), (result) => ({ ...result, reason: 'Older words.' }));
  expect(outdatedVerdicts(dir)).toEqual([expect.stringContaining('mcp-lab rejudge')]);
  rejudge({ results: join(dir, 'results') });
  expect(outdatedVerdicts(dir)).toEqual([]);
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
