import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { jsonLines, lab, reference, resultOf, scratch } from './support/lab.ts';

test.each([
  [['run', '--client', 'claud-code'], 'Did you mean "claude-code"?'],
  [['run', '--case', 'tool/call'], 'Did you mean "tools/call"?'],
  [['run', '--client', 'claude-code@file:../x'], 'after the @ comes a version'],
  [['run', '--jobs', '0'], '--jobs must be a whole number'],
  [['run', '--timeout', '0'], '--timeout must be a number of seconds above 0'],
  [['audit', '--stdio', 'true', '--timeout', '0'], '--timeout must be a number of seconds above 0'],
  [['bench', '--stdio', 'true', '--timeout', '0'], '--timeout must be a number of seconds above 0'],
  [['bisect', 'codex', 'tools/call', '--good', '1', '--bad', '2', '--timeout', '0'], '--timeout must be'],
  [['run', '--command', 'true', '--summary', ''], '--summary needs the name of a file'],
  [['operate', 'other', '--repository', 'x'], 'not an http or https address'],
  [['diff', 'codx', 'cline'], 'Did you mean "codex"?'],
  [['run', '--timeout', 'soon'], 'must be a number'],
  [['run', '--model-url', 'http://127.0.0.1:1'], 'go with --model live'],
  [['run', '--command', 'true', '--name', '../x'], "cannot be a client's id"],
  [['run', '--command', 'true', '--name', 'claude-code'], "one of the lab's own clients"],
  [['run', '--command', 'true', '--cases', 'broken'], 'one.yaml:2: '],
  [['history', 'claude'], 'Did you mean "claude-code"?'],
  [['show', 'abc'], 'Unknown result "abc"'],
  [['verify', '--results', 'none'], 'no such results folder'],
  [['matrix', '--results', 'broken/one.yaml/x'], 'lies under a file'],
  [['rnu'], 'Did you mean run?'],
])('%j is bad usage, and writes nothing', async (args, message) => {
  const dir = scratch({ 'broken/one.yaml': 'title: a\ntitle: b\n' });
  expect(await lab(dir, ...args)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining(message) });
  expect(readdirSync(dir)).toEqual(['broken']);
});

test.each([
  [['run', '--command', 'true', '--out', 'broken'], 'broken: cannot be written: it is a folder'],
  [['run', '--command', 'true', '--junit', 'broken/one.yaml/x'], 'broken/one.yaml is not a folder'],
  [['audit', '--stdio', 'true', '--html', 'broken'], 'it is a folder'],
  [['check', '--stdio', 'true', '--baseline', 'broken/one.yaml/x', '--update-baseline'], 'is not a folder'],
  [['operate', 'other', '--out', 'broken'], 'it is a folder'],
  [['site', '--out', 'broken/one.yaml/x'], 'is not a folder'],
])('%j stops before the work, since it could not write', async (args, message) => {
  const dir = scratch({ 'broken/one.yaml': '' });
  expect(await lab(dir, ...args)).toMatchObject({ status: 3, stdout: '', stderr: expect.stringContaining(message) });
  expect(readdirSync(dir)).toEqual(['broken']);
});

test('show gives each step, ticked or not, and the timeline', async () => {
  const dir = scratch();
  const { id } = await resultOf(
    dir,
    reference('drop-result'),
    'tools/call',
    '--name',
    'mine@2.0',
    '--results',
    'elsewhere',
  );
  const { stdout } = await lab(dir, 'show', id.slice(0, 6), '--results', 'elsewhere');
  expect(stdout).toMatch(
    /◐ partial.*mine 2\.0.*✓ expect request tools\/list.*✗ expect marker "tool" arrives.*✓ \[\d+\].*client → server +tools\/call/s,
  );
  expect(existsSync(join(dir, 'compat.json'))).toBe(false);
});

test('list prints one object a line, and doctor finds this machine fit', async () => {
  const ids = async (what: string) =>
    jsonLines((await lab(scratch(), 'list', what, '--json')).stdout).map(({ id }) => id);
  expect(await ids('cases')).toContain('tools/call');
  expect(await ids('clients')).toContain('claude-code');
  expect(await lab(scratch(), 'doctor')).toMatchObject({ status: 0, stdout: expect.stringMatching(/ok +claude-code/) });
});

test.skipIf(process.platform === 'win32')('an output never replaces a pipe', async () => {
  const dir = scratch();
  execFileSync('mkfifo', [join(dir, 'pipe')]);
  const { status, stderr } = await lab(dir, 'export', '--out', 'pipe');
  expect([status, stderr]).toEqual([3, 'error: pipe: cannot be written: it is not a regular file.\n']);
});

test('the commands that look after the record answer in JSON', async () => {
  const dir = scratch({ file: '' });
  const { id } = await resultOf(dir, reference(), 'tools/call', '--results', 'theirs');
  const json = async (...args: string[]) => jsonLines((await lab(dir, ...args, '--json')).stdout);
  expect(await json('import', '--own', 'theirs')).toMatchObject([{ imported: [{ id }], refused: [] }]);
  expect(await json('verify')).toMatchObject([{ results: 1, damage: [] }]);
  expect(await json('export')).toEqual([{ files: ['compat.json', 'matrix.json'], results: 1 }]);
  expect(await json('site')).toMatchObject([{ index: join('site', 'index.html') }]);
  expect(await json('retract', id, '--reason', 'wrong')).toMatchObject([{ retracts: id, reason: 'wrong' }]);
  expect(await json('doctor', '--results', 'file')).toContainEqual(
    expect.objectContaining({ name: 'results', state: 'broken' }),
  );
});

test('a subcommand takes its folders from the project file too', async () => {
  const dir = scratch({ 'mcp-lab.yaml': 'results: kept\ncasesDir: mine\n' });
  expect((await lab(dir, 'bench', 'queue')).stderr).toContain('The queue in kept is empty');
  expect(await lab(dir, 'case', 'new', 'a/b')).toMatchObject({ status: 0 });
  expect(existsSync(join(dir, 'mine', 'a', 'b.yaml'))).toBe(true);
});
