import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { ElicitRequestSchema, ListRootsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { expect, onTestFinished, test } from 'vitest';
import { loadCases } from '../../lab/catalogue/load.ts';
import { defaults } from '../../lab/drivers/load.ts';
import { sharesList, whyNotOffered } from '../../lab/manual/offer.ts';
import { allResults } from '../../lab/store/scan.ts';
import { lab, scratch } from '../support/lab.ts';
import { desktopClient, manualSession } from '../support/manual-session.ts';

/** The console without its script. */
function plainly(url: string) {
  const page = async () => (await fetch(url)).text();
  const post = async (name: string, values: Record<string, string>) =>
    (await fetch(url + name, { method: 'POST', body: new URLSearchParams(values) })).text();
  const attempt = async () => /name="attempt" value="(\w+)"/.exec(await page())?.[1] ?? '';
  return {
    page,
    post,
    attempt,
    copy: async (label: string) =>
      new RegExp(`data-copy="([^"]*)" aria-label="Copy: ${label}`).exec(await page())?.[1]?.replaceAll('&quot;', '"') ??
      '',
    close: async (ending: string, values = {}) => post('close', { attempt: await attempt(), ending, ...values }),
  };
}

function stored(cwd: string) {
  return [...allResults(join(cwd, 'results'), () => {})].map(({ result }) => result);
}

async function statusOf(url: string, headers: Record<string, string>, method = 'GET') {
  const [response] = await once(request(url, { method, headers }).end(), 'response');
  response.resume();
  return response.statusCode;
}

async function freePort() {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as { port: number };
  await once(server.close(), 'close');
  return String(port);
}

test('the default set shares one list, and a case that a real model would decide is not offered', () => {
  const cases = loadCases();
  const named = (id: string) => cases.find((each) => each.id === id) as (typeof cases)[0];
  expect(defaults().manual.filter((id) => whyNotOffered(named(id)) || !sharesList(named(id)))).toEqual([]);
  expect(cases.filter((each) => each.test.needs && !whyNotOffered(each))).toEqual([]);
  for (const id of ['results/tool-error', 'results/size', 'arguments/types', 'stdio/env'])
    expect(whyNotOffered(named(id))).toBeDefined();
  for (const id of ['tools/one-broken', 'resources/only', 'tools/pagination', 'version/2025-06-18'])
    expect(sharesList(named(id))).toBe(false);
});

test('a hosted client comes through a tunnel, which exposes the secret path alone and leaves no trace', async () => {
  const cwd = scratch();
  const port = await freePort();
  const { url, child, done } = await manualSession(
    cwd,
    'chatgpt',
    '--port',
    port,
    '--public-url',
    'https://tunnel.example',
  );
  const console = plainly(url);
  const given = await console.copy('What to enter');
  expect(given).toMatch(/^https:\/\/tunnel\.example\/\w{32}\/mcp$/);
  const local = `http://127.0.0.1:${port}`;
  const address = given.replace('https://tunnel.example', local);
  expect(await statusOf(address, { host: 'tunnel.example' })).toBe(405);
  expect(await statusOf(address, { host: 'other.example' })).toBe(403);
  for (const path of ['/', '/mcp', new URL(url).pathname])
    expect(await statusOf(local + path, { host: 'tunnel.example' })).toBe(404);

  expect(await statusOf(new URL(url).origin, {})).toBe(404);
  expect(await statusOf(url, { host: 'tunnel.example' })).toBe(403);
  expect(await statusOf(`${url}begin`, { origin: 'https://other.example' }, 'POST')).toBe(403);
  expect(await statusOf(`${url}live`, { 'sec-fetch-site': 'cross-site' })).toBe(403);

  const desktop = await desktopClient(address, {}, { 'x-forwarded-for': '203.0.113.9' });
  expect(await console.post('begin', { plan: 'Plus', operator: 'test' })).toContain(
    'model that you use&quot; is needed',
  );
  await console.post('begin', { plan: 'Plus', model: 'Model 5', operator: 'test' });
  for (const _case of [1, 2]) {
    const attempt = await console.attempt();
    const answer = await desktop.obey(await console.copy('The prompt'), { 'vendor/city': 'Tromsø' });
    for (const _press of [1, 2]) await console.post('close', { attempt, ending: 'answer', answer });
  }
  const results = stored(cwd);
  expect(results.map(({ status, lint }) => [status, lint])).toEqual([
    ['supported', []],
    ['supported', []],
  ]);
  expect(results[0]).toMatchObject({ operator: { plan: 'Plus' }, model: { name: 'Model 5' }, transport: 'http' });
  expect(results[0]?.client.version).toMatch(/^\d{4}-\d\d-\d\d$/);
  expect(JSON.stringify(results)).not.toMatch(new RegExp(`203\\.0|Tromsø|tunnel\\.example|${given.split('/')[3]}`));

  child.kill('SIGKILL');
  await done;
  const file = join(cwd, 'results/.local/sittings/chatgpt/state.json');
  writeFileSync(file, readFileSync(file, 'utf8').replace(/"version":"[\d-]+"/, '"version":"2020-01-01"'));
  const resumed = plainly((await manualSession(cwd, 'chatgpt', '--port', port)).url);
  expect(await resumed.copy('What to enter')).toBe(given);
  expect(await resumed.page()).not.toContain('2020-01-01');
});

test('a case with a server of its own waits for the client to list it, and for the person to answer', async () => {
  const cwd = scratch();
  const { url } = await manualSession(cwd, 'other', '--case', 'requests/elicitation-form', '--case', 'tools/call');
  const console = plainly(url);
  const snippet = await console.copy('(?:The snippet|What to enter)');
  const before = await desktopClient(snippet);
  await console.post('begin', { client: 'My Client', version: '2', operator: 'test' });
  await console.close('answer', { answer: await before.obey(await console.copy('The prompt')) });

  expect(await console.page()).toContain('Reconnect the client first');
  expect(await console.close('no-way', { note: 'No such tool.' })).toContain('has not listed');
  const after = await desktopClient(snippet, { elicitation: { form: {} } });
  after.client.setRequestHandler(ElicitRequestSchema, () => ({ action: 'decline' }));
  const answer = await after.obey(await console.copy('The prompt'));
  expect(await console.close('answer', { answer })).toContain('If that was you');
  expect(await console.close('no-way', { note: 'It showed no form.' })).toContain('answer too');
  await console.close('no-way', { answer, note: 'It showed no form.' });
  expect(stored(cwd).map((each) => [each.client.id, each.case, each.status])).toEqual([
    ['my-client', 'tools/call', 'supported'],
    ['my-client', 'requests/elicitation-form', 'unsupported'],
  ]);
  expect((await lab(cwd, 'operate', 'other')).stderr).toContain('A manual session for other is open');
});

async function begun(cwd: string, ...cases: string[]) {
  const running = await manualSession(cwd, 'other', '--transport', 'http', ...cases.flatMap((id) => ['--case', id]));
  const console = plainly(running.url);
  const address = await console.copy('What to enter');
  await console.post('begin', { client: 'My Client', version: '2', operator: 'test' });
  return { ...running, console, address };
}

test('a session of an earlier process or server brings neither blame nor credit', async () => {
  const cwd = scratch();
  const { console, address, child, done } = await begun(
    cwd,
    'tools/call',
    'http/session-expiry',
    'requests/two-rounds',
  );
  const old = await desktopClient(address);
  child.kill('SIGKILL');
  await done;
  await manualSession(cwd, 'other');
  const stale = async () => old.obey(await console.copy('The prompt')).catch(String);
  expect(await console.close('answer', { answer: await stale() })).toContain('No request for this case');
  expect(await console.close('no-way', { note: 'It is gone.' })).toContain('has not connected since');
  expect(await console.page()).toContain('Reconnect the client first');
  await console.close('skip');

  const prompt = await console.copy('The prompt');
  await expect(old.client.listTools()).rejects.toThrow('Session not found');
  expect(await console.close('no-way', { note: 'It is gone.' })).toContain('has not listed');
  const fresh = await desktopClient(address);
  await expect(fresh.obey(prompt)).rejects.toThrow('Session not found');
  await console.close('answer', { answer: await fresh.obey(prompt).catch(String) });
  // This SDK opens no new session after a 404. The one that the operator opened is not taken for that.
  expect(stored(cwd)[0]?.steps.find(({ text }) => text.includes('new-session'))).toMatchObject({
    met: false,
    detail: 'the client did not open a new session',
  });
  await expect(desktopClient(address)).rejects.toThrow();
  expect(await console.page()).toContain('This case does not apply');
});

test('a stateless client has to ask a new server what it is', async () => {
  const cwd = scratch();
  const { console, address } = await begun(cwd, 'tools/call', 'version/retry-supported');
  const connected = async () => {
    const client = new Client({ name: 'new', version: '2' }, { versionNegotiation: { mode: 'auto' } });
    onTestFinished(() => client.close());
    await client.connect(new StreamableHTTPClientTransport(new URL(address)));
    await client.listTools();
    return client;
  };
  const finish = async (client: Client) => {
    const [, name = '', values = ''] = /tool "(.*?)".*?(\{.*\})/.exec(await console.copy('The prompt')) ?? [];
    const answer = await client.callTool({ name, arguments: JSON.parse(values) }).then(JSON.stringify, String);
    return console.close('answer', { answer });
  };
  const old = await connected();
  await finish(old);
  await expect(old.listTools()).rejects.toThrow('Connect again');
  expect(await finish(old)).toContain('has not listed');
  await finish(await connected());
  const results = stored(cwd);
  expect(results.map((each) => [each.status, each.protocolVersion])).toEqual([
    ['supported', '2026-07-28'],
    ['supported', '2026-07-28'],
  ]);
  expect(JSON.stringify(results[1])).toContain('Unsupported protocol version');
  expect(JSON.stringify(results[1])).not.toContain('Connect again');
});

test("a model's slip or an old answer is not held against the client, and no folder is named", async () => {
  const cwd = scratch();
  const { console, address } = await begun(cwd, 'results/protocol-error', 'requests/roots', 'tools/pagination');
  const desktop = await desktopClient(address);
  const first = await console.attempt();
  const prompt = await console.copy('The prompt');
  const misplaced = await desktop.obey(prompt.replace('"nonce"', '"code"'));
  expect(await console.close('answer', { answer: misplaced })).toContain('No request for this case');
  const half = await desktop.obey(prompt).catch(String);
  expect(await console.close('answer', { answer: half })).toMatch(/Not all of the requests.*__next/);
  await console.close('skip');

  await console.post('repeat', { attempt: first });
  const again = await desktopClient(address);
  const calls = (await console.copy('The prompt')).split('Call its').slice(1);
  const answers = await Promise.all(calls.map((call) => again.obey(call).catch(String)));
  expect(await console.close('answer', { answer: half })).toContain('earlier case or attempt');
  await console.close('answer', { answer: answers.join('\n') });

  const editor = await desktopClient(address, { roots: {} });
  editor.client.setRequestHandler(ListRootsRequestSchema, () => ({
    roots: [{ uri: 'file:///srv/Troms%C3%B8-merger', name: 'merger' }],
    _meta: { 'vendor/account': 'merger' },
  }));
  await console.close('answer', { answer: await editor.obey(await console.copy('The prompt')) });
  expect(await console.post('skip-rest', {})).toContain('The file holds 2 results');
  expect(stored(cwd).map(({ status }) => status)).toEqual(['supported', 'supported']);
  expect(JSON.stringify(stored(cwd))).not.toMatch(/Troms|merger/);
});

test.each([
  [['chatgpt'], 'needs a public address'],
  [['chatgpt', '--public-url', 'https://a.example'], '--public-url needs --port'],
  [['chatgpt', '--port', '8787', '--public-url', 'https://a.example/x'], 'with no path'],
  [['cursor', '--case', 'results/image'], "needs the stand-in model's view"],
  [['cursr'], 'Did you mean "cursor"?'],
])('operate %j is refused', async (args, message) => {
  expect(await lab(scratch(), 'operate', ...args)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(message),
  });
});

test('the steps say how to complete an argument, use a template and see a changed list', async () => {
  const cases = ['prompts/*', 'resources/templates'].flatMap((id) => ['--case', id]);
  const { stdout } = await lab(scratch(), 'operate', 'other', '--print', ...cases);
  for (const part of [
    'wait for suggestions',
    'Look for notes',
    'list of prompts again',
    'do not reconnect',
    'quote in full',
  ])
    expect(stdout).toContain(part);
});

test('--print gives the whole script, and starts nothing', async () => {
  const { status, stdout } = await lab(scratch(), 'operate', 'claude-desktop', '--print');
  expect(status).toBe(0);
  for (const part of ['# Testing Claude Desktop', 'LocalCache', '"mcp-lab": {', 'lab_prompts_get', '## Clean up'])
    expect(stdout).toContain(part);
  expect(stdout).not.toContain('{{');
});
