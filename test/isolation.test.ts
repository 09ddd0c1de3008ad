import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { marker } from '../lab/cases/markers.ts';
import { jsonLines, lab, resultOf, scratch, scripted, start } from './support/lab.ts';

test("a client gets a fresh home and the contract's variables, and neither secret nor marker", async () => {
  const dir = scratch({
    'client.mjs': scripted(`
      await request('tools/list');
      const journals = fs.readdirSync('results/.local').map((name) => fs.readFileSync('results/.local/' + name, 'utf8'));
      const config = fs.readFileSync(process.env.MCP_LAB_CONFIG, 'utf8');
      fs.writeFileSync('seen.json', JSON.stringify({ env: process.env, home: fs.readdirSync(process.env.HOME), journals, config }));
      console.log(process.cwd(), process.env.HOME, process.env.PASSED);`),
  });
  const args = ['run', '--command', 'node client.mjs', '--case', 'tools/call', '--env', 'PASSED', '--json'];
  const [result] = jsonLines((await start(dir, args, { PRIVATE: 'x', PASSED: 'a-long-token' }).done).stdout);
  const text = readFileSync(join(dir, 'seen.json'), 'utf8');
  const { env, home } = JSON.parse(text);

  expect(JSON.parse(env.MCP_LAB_ASK)).toEqual([{ list: 'tools' }, { call: 'echo', with: { nonce: result.nonce } }]);
  expect(env.MCP_LAB_PROMPT).toContain(result.nonce);
  expect(env.MCP_LAB_MODEL_URL).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
  expect([env.PRIVATE, env.PASSED, home]).toEqual([undefined, 'a-long-token', []]);
  expect(env.HOME).not.toBe(homedir());
  expect(existsSync(env.HOME)).toBe(false);
  expect(text).not.toContain(result.secret);
  expect(text).not.toContain(marker(result, 'tool'));
  expect(result.answer).toBe('<cwd> <test>/home <secret>');
});

test("a user's credentials are stored in no spelling, and the verdict stands", async () => {
  const dir = scratch({
    'client.mjs': scripted(`
      const { MY_TOKEN: token, DATABASE: database } = process.env;
      await request('tools/list');
      const [, { with: inputs }] = JSON.parse(process.env.MCP_LAB_ASK);
      const answer = await request('tools/call', { name: 'echo', arguments: inputs, _meta: { ..._meta, token } });
      console.log(JSON.stringify(token), encodeURIComponent(token), btoa(token), process.argv[3],
        new URL(database).password, 'https://me:fourth-word@a.example/', JSON.stringify(answer));`),
  });
  const command = ['--command', 'node client.mjs --api-key third-word', '--env', 'MY_TOKEN', '--env', 'DATABASE'];
  const env = { MY_TOKEN: 'first-word"\\/', DATABASE: 'postgres://app:second-word@db.example/x' };
  const { stdout } = await start(dir, ['run', ...command, '--case', 'tools/call', '--json'], env).done;
  const [result] = jsonLines(stdout);
  expect(result.status).toBe('supported');
  expect(result.answer).toMatch(
    /^"<secret>" <secret> <secret>=* <secret> <secret> https:\/\/me:<secret>@a\.example\/ /,
  );
  const files = readdirSync(join(dir, 'results'), { recursive: true }).filter((name) => name.endsWith('.jsonl'));
  const stored = files.map((name) => readFileSync(join(dir, 'results', name), 'utf8')).join('');
  expect(stored).toContain(marker(result, 'tool'));
  expect(stored).not.toMatch(/(first|second|third|fourth)-word/);
});

test.each([
  [
    'message-too-large',
    "const chunk = 'x'.repeat(1e6); for (;;) await new Promise((r) => server.stdin.write(chunk, r));",
  ],
  ['message-too-large', "server.stdin.write('[' + '1,'.repeat(1e6) + '1]\\n'); await new Promise(() => {});"],
  ['recording-too-large', "for (;;) await request('tools/list', { pad: 'x'.repeat(1e6) });"],
  [
    'recording-too-large',
    "server.stdout.resume(); for (;;) await new Promise((r) => server.stdin.write('x\\n'.repeat(1000), r));",
  ],
  [
    'output-too-large',
    "await request('tools/list'); for (;;) await new Promise((r) => process.stdout.write('x'.repeat(1e6), r));",
  ],
])('past a limit the test fails with %s, and its result is small', async (cause, body) => {
  const result = await resultOf(scratch({ 'client.mjs': scripted(body) }), 'node client.mjs');
  expect(result).toMatchObject({ status: 'test-failed', cause });
  expect(JSON.stringify(result).length).toBeLessThan(500_000);
});

test("a client's text cannot drive the terminal", async () => {
  const dir = scratch({
    'client.mjs': scripted(`
      const bad = '\\x1b[2J\\x9b\\u202e';
      await request('tools/list', { _meta: { ..._meta, 'io.modelcontextprotocol/clientInfo': { name: bad, version: bad } } });
      server.stdin.write(bad + '\\n');
      console.log(bad);`),
  });
  const { id } = await resultOf(dir, 'node client.mjs');
  for (const args of [['show', id], ['show', id, '--json'], ['matrix'], ['history', 'command']]) {
    const { stdout } = await lab(dir, ...args);
    expect(stdout).toContain('\\u001b[2J\\u009b\\u202e');
    expect(['\x1b', '\x9b', '\u202e'].filter((each) => stdout.includes(each))).toEqual([]);
  }
});

test("the test's folder is kept out of a result even where the client cuts its path short", async () => {
  const line = `"${process.execPath}" -p "process.env.HOME.replace(/\\d+.home$/, '...')"`;
  expect((await resultOf(scratch(), line)).answer).toBe('<test>/t...');
});
