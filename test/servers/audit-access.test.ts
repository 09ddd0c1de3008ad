// Logins, limits and the user's secrets.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { protect } from '../../fixture-server/auth/serve.ts';
import { serveHttp } from '../../fixture-server/transports/http/serve.ts';
import { whyNotVisit } from '../../lab/connect/login.ts';
import { Secrets } from '../../lab/connect/secrets.ts';
import { audit } from '../../lab/index.ts';
import { fixtureOf } from '../support/fixture.ts';
import { lab } from '../support/lab.ts';
import { checkOf, faultsOf, remote, server } from './servers.ts';

async function guarded(options = {}) {
  const { fixture } = fixtureOf();
  const authorization = await protect(fixture, options);
  const endpoint = await serveHttp(fixture, 'http');
  onTestFinished(() => {
    endpoint.close();
    authorization.close();
  });
  return { fixture, url: (endpoint.entry as { url: string }).url };
}

const browser = (url: string) => void fetch(url).catch(() => {});

test('a login wall is not scored, and says what to do', async () => {
  const report = await audit({ url: (await guarded()).url });
  expect(report).toMatchObject({ score: null, notScored: expect.stringContaining('--login') });
  expect([checkOf(report, 'login')?.outcome, checkOf(report, 'connects')?.outcome]).toEqual(['pass', 'not-tested']);
});

test('--login signs in through the browser, and the token is in no report', async () => {
  const report = await audit({ url: (await guarded()).url, login: true, onLogin: browser });
  expect([report.notScored, checkOf(report, 'login')?.outcome, checkOf(report, 'lists-tools')?.outcome]).toEqual([
    null,
    'pass',
    'pass',
  ]);
  expect(JSON.stringify(report)).not.toMatch(/eyJ|labcode|labrefresh/);
});

test.each([
  [{ flaw: 'no-pkce' }, 'fail', 'S256'],
  [{ flaw: 'issuer-mismatch' }, 'fail', 'issuer'],
  [{ flaw: 'resource-mismatch' }, 'fail', 'not this server'],
  [{ resourceMetadata: 'none' }, 'advisory', '2025-03-26'],
  [{ identity: 'pre-registered' }, 'advisory', 'by hand'],
])('the login check finds %o', async (options, outcome, words) => {
  const login = checkOf(await audit({ url: (await guarded(options)).url }), 'login');
  expect(login).toMatchObject({ outcome, findings: [{ message: expect.stringContaining(words) }] });
});

test.each([{ resourceMetadata: 'path' }, { resourceMetadata: 'root' }, { serverMetadata: 'openid', issuerPath: true }])(
  'the login check passes %o',
  async (options) => {
    expect(checkOf(await audit({ url: (await guarded(options)).url }), 'login')?.outcome).toBe('pass');
  },
);

test('a login that cannot be trusted gives no score', async () => {
  const report = await audit({ url: (await guarded({ flaw: 'wrong-iss' })).url, login: true, onLogin: browser });
  expect(report).toMatchObject({ score: null, notScored: expect.stringContaining('The login failed') });
});

test('a server cannot send the lab to an internal address', () => {
  const from = new URL('https://mcp.example/mcp');
  const allowed = (address: string) => whyNotVisit(new URL(address), from) === undefined;
  expect(
    [
      'https://id.example/',
      'https://10.0.0.1/',
      'https://localhost/',
      'https://[::1]/',
      'http://id.example/',
      'file:///x',
    ].filter(allowed),
  ).toEqual(['https://id.example/']);
});

test('a redirect to another origin is reported, and not followed', async () => {
  const other = await remote("gate: () => void fs.appendFileSync(process.env.CALL_LOG, 'visited')");
  const { url } = await remote(`gate: () => [307, { location: '${other.url}' }]`);
  const report = await audit({ url, headers: { 'X-Key': 'opensesame' } });
  expect(checkOf(report, 'connects')?.findings[0]?.message).toContain(other.url);
  expect(other.calls()).toEqual([]);
});

test.each(['initialize', 'tools/call'])('HTTP 429 at %s is not scored', async (method) => {
  const { url } = await remote(`gate: (_, { method }) => method === '${method}' ? [429] : undefined`);
  const report = await audit({ url });
  expect([report.score, faultsOf(report), report.notScored]).toEqual([null, {}, expect.stringContaining('429')]);
  expect(report.traffic.filter((event) => 'status' in event && event.status === 429)).toHaveLength(1);
});

test('a header gives access, and is in no form of the report, even when the server repeats it', async () => {
  const secret = 'op"en/sesame-4711';
  const { url, dir } = await remote(`gate: ({ headers }) => headers['x-api-key'] ? undefined : [401],
    tools: [tool('get_weather', { run: () => refuse('Bad key ' + ${JSON.stringify(secret)}) })]`);
  const run = (...more: string[]) =>
    lab(dir, 'audit', `${url}?token=inthequery99`, '--header', `X-Api-Key: ${secret}`, ...more);
  const [json, terminal] = [await run('--json'), await run('--html', 'a.html', '--min-score', '60')];
  const report = JSON.parse(json.stdout);
  expect([faultsOf(report), report.score]).toEqual([{ login: 'fail', 'no-secrets': 'fail' }, 50]);
  expect(terminal).toMatchObject({ status: 1, stdout: expect.stringMatching(/Would be \d+, capped at 50 because/) });
  expect(json.stdout + terminal.stdout + readFileSync(join(dir, 'a.html'), 'utf8')).not.toMatch(/sesame|inthequery/);
});

test("a server from --config gets its own variables and --env, and none of the caller's", async () => {
  const { dir, stdio } = server("tools: [tool('get_settings', { run: () => text(JSON.stringify(process.env)) })]");
  const entry = {
    command: stdio[0],
    args: [stdio[1], '--api-key', 'fromtheargs1'],
    env: { FROM_FILE: 'fromthefile1' },
  };
  writeFileSync(join(dir, 'mcp.json'), JSON.stringify({ mcpServers: { a: entry, b: { command: 'none' } } }));
  const { status, stdout } = await lab(
    dir,
    'audit',
    '--config',
    'mcp.json',
    '--server',
    'a',
    '--env',
    'KIT_TOKEN=fromtheflag1',
    '--json',
    '--min-score',
    '90',
  );
  expect(status).toBe(0);
  expect(stdout).toMatch(/FROM_FILE.*KIT_TOKEN|KIT_TOKEN.*FROM_FILE/);
  expect(stdout).not.toMatch(/fromthe|VITEST/);
});

test('with no score, the gate neither passes nor fails', async () => {
  const { url, dir } = await remote('gate: () => [401]');
  expect([(await lab(dir, 'audit', url)).status, (await lab(dir, 'audit', url, '--min-score', '1')).status]).toEqual([
    0, 3,
  ]);
});

test.each([
  [[], 'Name one server'],
  [['node server.js'], 'use --stdio'],
  [['--stdio', 'no-such-program-here'], 'was not found'],
  [['--stdio', 'node', '--owner', '--look-only'], 'cannot be used with'],
  [['--stdio', 'node', '--header', 'A: b'], 'takes --env'],
  [['--stdio', 'node', '--min-score', '101'], '0 to 100'],
])('%j is bad usage', async (args, words) => {
  expect(await lab(server().dir, 'audit', ...args)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(words),
  });
});

test.each([
  ['npx', 'mcp-remote', 'https://mcp.example/', '--header', 'X-API-Key: Zq9wR7tY5uI3oP1a'],
  ['server', '{"apiKey":"Zq9wR7tY5uI3oP1a"}'],
  ['bridge', 'https://mcp.example/s/Zq9wR7tY5uI3oP1a/mcp'],
  ['bridge', 'https://mcp.example/mcp?sig=Zq9wR7tY5uI3oP1a'],
])('a key in a command is masked: %s %s', (...command) => {
  const { redact } = new Secrets({ target: { type: 'stdio', command, env: {} }, secrets: [] });
  expect(redact(command.join(' '))).toBe(command.join(' ').replace('Zq9wR7tY5uI3oP1a', '<secret>'));
});
