// Which cases run, and what a run says of those that do not.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { caseFiles, loadCases, loadRequiredCase } from '../lab/catalogue/load.ts';
import { loadClients } from '../lab/drivers/load.ts';
import { promptFor } from '../lab/harness/task.ts';
import { jsonLines, lab, reference, resultOf, scratch, scripted } from './support/lab.ts';

const source = (id: string) => readFileSync(caseFiles().get(id), 'utf8');

async function run(dir: string, ...args: string[]) {
  const { status, stdout, stderr } = await lab(dir, 'run', '--json', '--results', 'out', ...args);
  expect(status, stderr).toBe(0);
  return {
    stderr,
    results: jsonLines(stdout),
    cells: jsonLines(stdout)
      .map((each) => `${each.case} ${each.transport} ${each.status}`)
      .sort(),
  };
}

test('a case that the spec leaves open says so', () => {
  for (const { id, why, spec } of loadCases()) {
    expect(why.includes('either answer is allowed'), id).toBe(spec.level === 'convention');
  }
});

test.each(['claude-code', 'typescript-sdk-v1', 'typescript-sdk-v2'])(
  '%s calls a tool on every transport',
  async (client) => {
    const { cells } = await run(scratch(), '--client', client, '--case', 'tools/call');
    expect(cells).toEqual(['http', 'sse', 'stdio'].map((transport) => `tools/call ${transport} supported`));
  },
);

test.each([
  [['--client', 'typescript-sdk-v1', '--case', 'tools/empty-cursor'], 'It is for 2026-07-28'],
  [['--command', reference('--handshake'), '--case', 'tools/empty-cursor'], 'It is for 2026-07-28'],
  [['--client', 'typescript-sdk-v2', '--case', 'tools/description'], 'It needs a model'],
  [['--command', reference(), '--case', 'tools/description'], 'It needs a model'],
  [['--client', 'claude-code', '--case', 'requests/elicitation-form'], 'interactive screen'],
  [['--command', reference(), '--case', 'lifecycle/call-*'], 'It is slow'],
  [['--command', reference(), '--case', 'stdio/crlf', '--transport', 'http'], 'not a case for http'],
])('%j has no result, and the run says why', async (args, reason) => {
  expect(await run(scratch(), ...args)).toMatchObject({ cells: [], stderr: expect.stringContaining(reason) });
});

test.each([
  ['', ['a/first stdio supported']],
  ['drop-result', ['a/first stdio partial', 'a/second stdio partial']],
])('a case with "unless" runs only where the other is not supported (%s)', async (fault, expected) => {
  const dir = scratch({
    'mine/a/first.yaml': source('tools/call'),
    'mine/a/second.yaml': `${source('tools/call')}unless: a/first\n`,
  });
  expect((await run(dir, '--command', reference(fault), '--cases', 'mine')).cells).toEqual(expected);
  expect((await run(dir, '--command', reference(fault), '--cases', 'mine', '--case', 'a/second')).cells).toEqual(
    expected.slice(1),
  );
});

test("a crash is put down to the case's input only where the plain call passed in the same run", async () => {
  const dir = scratch({
    'client.mjs': scripted(`
      await request('tools/list');
      console.log(JSON.stringify(await request('tools/call', { name: 'echo', arguments: ask[1].with })));`),
  });
  const noise = async (...more: string[]) =>
    (await run(dir, '--command', 'node client.mjs', '--case', 'stdio/stdout-noise', ...more)).results.find(
      (each) => each.case !== 'tools/call',
    );
  expect(await noise('--case', 'tools/call')).toMatchObject({
    status: 'test-failed',
    likelyCause: 'case-input',
    reason: expect.stringMatching(/SyntaxError.*likely cause/),
  });
  expect(await noise()).not.toHaveProperty('likelyCause');
  expect((await lab(dir, 'verify', '--results', 'out')).status).toBe(0);
});

test('case new writes a case that runs, and never replaces one', async () => {
  const dir = scratch();
  expect((await lab(dir, 'case', 'new', 'mine/first')).status).toBe(0);
  expect((await resultOf(dir, reference(), 'mine/first', '--cases', 'cases', '--transport', 'http')).status).toBe(
    'supported',
  );
  expect(await lab(dir, 'case', 'new', 'mine/first')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(join('cases', 'mine', 'first.yaml')),
  });
  expect((await lab(dir, 'case', 'new', '../first')).status).toBe(2);
});

test("a prompt's arguments are typed in the order in which the server declares them", () => {
  const [{ test: each }] = loadCases({ patterns: ['prompts/arguments'] });
  const { driver } = loadClients().find(({ id }) => id === 'claude-code');
  expect(promptFor(driver, { ...each, ask: [{ prompt: 'greet', with: { topic: 'a b', nonce: 'n' } }] })).toBe(
    '/mcp__fx__greet n "a b"',
  );
});

test('a setting passed with --env is no secret, and sets one client apart from another', async () => {
  const dir = scratch();
  const [a, b] = [
    await resultOf(dir, reference(), 'tools/call', '--env', 'MODE=2026-07-28'),
    await resultOf(dir, reference(), 'tools/call', '--env', 'MODE=other'),
  ];
  expect(a.protocolVersion).toBe('2026-07-28');
  expect(a.client.driverHash).not.toBe(b.client.driverHash);
});

test('a required case stands alone, and runs on every transport of the cases that require it', () => {
  const all = ['stdio', 'http', 'sse'];
  for (const each of loadCases().filter(({ test }) => test.requires)) {
    const { transports = all } = loadRequiredCase(each).test;
    expect(transports, each.id).toEqual(expect.arrayContaining(each.test.transports ?? all));
  }
});
