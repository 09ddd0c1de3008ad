// Sign-in, transports and the lifecycle: a client is accused only of a rule that it has, and credited only for what it did.
import { afterAll, describe, expect, test } from 'vitest';
import { loadCases } from '../../lab/catalogue/load.ts';
import { commandClient } from '../../lab/harness/client-under-test.ts';
import { judge } from '../../lab/judge/judge.ts';
import { runTest } from '../../lab/runner/test.ts';
import type { Result } from '../../lab/store/result.ts';
import { Workspace } from '../../lab/system/workspace.ts';
import { reference } from '../support/lab.ts';
import { ended, exchange, message, recording } from '../support/recording.ts';

const cases = new Map(
  loadCases({ patterns: ['auth/*', 'http/*', 'version/*', 'stdio/*', 'lifecycle/*'] }).map((each) => [each.id, each]),
);
const workspace = new Workspace();
const results = workspace.sandbox().dir;
afterAll(() => workspace.close());

async function attempt(id: string, switches: string) {
  const each = cases.get(id);
  const subject = commandClient({ line: reference(...switches.split(' ')) });
  const transport = each.test.transports?.[0] ?? 'stdio';
  const planned = { subject, case: each, transport, surface: 'headless', timeoutMs: 60_000 };
  const options = { results, run: 'truth', jobs: 1, sealed: false };
  return (await runTest(planned, options, workspace, new AbortController().signal)) as Result;
}

describe('the reference client', { timeout: 90_000 }, () => {
  test.each([
    // A rule of another revision.
    ['auth/wrong-iss', 'trust:iss', 'unsupported', 'must'],
    ['auth/wrong-iss', 'trust:iss --handshake', 'unsupported', null],
    ['stdio/crash-recovery', 'no-restart', 'unsupported', 'should'],
    ['stdio/crash-recovery', 'no-restart --handshake', 'unsupported', null],
    ['http/resume', 'no-resume --handshake --offer=2025-06-18', 'unsupported', null],
    ['lifecycle/respects-capabilities', 'ask-everything', 'unsupported', 'should'],
    ['lifecycle/respects-capabilities', 'ask-everything --handshake --offer=2024-11-05', 'unsupported', 'should'],
    // A stateless probe does not take a client out of the rules of the handshake that follows it.
    ['version/unknown-refused', 'accept-any-version', 'unsupported', 'should'],
    // The step that was missed is not the one that the spec demands.
    ['auth/well-known-root', 'drop-result', 'partial', null],
    ['stdio/crash-recovery', 'drop-result', 'unsupported', null],
    ['http/no-get-stream', 'needs-get --handshake', 'unsupported', null],
    // The spec demands more than the case's single level said.
    ['http/resume', 'resume-at-once --handshake', 'partial', 'must'],
    ['lifecycle/handshake-order', 'skip-initialized --handshake', 'unsupported', 'must'],
    ['version/fallback-on-error', 'no-fallback', 'unsupported', 'must'],
    ['http/version-header', 'offered-version --handshake', 'unsupported', 'should'],
    // Green only where the feature is shown.
    ['lifecycle/logging', 'no-log-level --handshake', 'unsupported', null],
    ['lifecycle/logging', '--handshake', 'supported', null],
    ['lifecycle/respects-no-tools', 'needs-tools --handshake', 'unsupported', 'must'],
  ])('on %s with %s is %s, and its breach %s', async (id, switches, status, breach) => {
    expect(await attempt(id, switches)).toMatchObject({ status, breach });
  });
});

test('a refusal counts only from a client that can do the plain thing', () => {
  const refusals = [...cases.values()].filter((each) =>
    each.test.expect.some((step) => ['stops-before', 'stops-asking', 'stopped', 'never-asks'].includes(step.check)),
  );
  expect(refusals.map(({ id }) => id)).toContain('auth/issuer-mismatch');
  for (const { id, test: refusal } of refusals)
    expect(refusal.requires, id).toBe(refusal.server.auth ? 'auth/dynamic-registration' : 'tools/call');
});

test('a sign-in by another route does not rest on dynamic registration', () => {
  const others = [...cases.values()].filter(
    ({ test: { server } }) => server.auth?.identity || server.auth?.resourceMetadata === 'none',
  );
  expect(others).toHaveLength(4);
  expect(others.filter((each) => each.test.requires)).toEqual([]);
});

describe('on a built recording', () => {
  const verdict = (id: string, ...events) => judge(cases.get(id).test, recording([...events, ended('finished')]));
  const ACCEPT = { accept: 'application/json, text/event-stream', 'content-type': 'application/json' };
  const SESSION = { 'mcp-session-id': 's' };
  const IN_SESSION = { ...ACCEPT, ...SESSION, 'mcp-protocol-version': '2025-06-18' };
  const http = (connection: number, method: string, headers: object, status: number, back: object = {}) => [
    { kind: 'http-request', connection, method, path: '/x/mcp', headers },
    { kind: 'http-response', connection, status, headers: back },
  ];
  const opening = (offer = '2025-06-18') => {
    const params = { protocolVersion: offer, capabilities: {}, clientInfo: { name: 'c', version: '1' } };
    return [
      ...http(1, 'POST', ACCEPT, 200, SESSION),
      message('client', { id: 0, method: 'initialize', params }),
      message('server', { id: 0, result: { protocolVersion: '2025-06-18', capabilities: { tools: {} } } }),
    ];
  };
  const initialized = (headers: object = IN_SESSION) => [
    ...http(2, 'POST', headers, 202),
    message('client', { method: 'notifications/initialized' }, 2),
  ];
  const noVersion = initialized({ ...ACCEPT, ...SESSION });

  test.each([
    ['a look at the address, to sign in', [], [opening(), initialized(), http(3, 'GET', { accept: '*/*' }, 401)]],
    ['a HEAD', [], [opening(), initialized(), http(3, 'HEAD', {}, 401)]],
    ['a session that was never entered', [], [opening(), http(2, 'GET', ACCEPT, 405)]],
    [
      'a request after the session has gone',
      [],
      [opening(), initialized(), http(3, 'POST', IN_SESSION, 404), http(4, 'POST', ACCEPT, 400)],
    ],
    ['no version header from an older client', [], [opening('2025-03-26'), noVersion]],
    ['no version header', ['version-header'], [opening(), noVersion]],
    [
      'a stream with the wrong Accept',
      ['accept-header'],
      [opening(), initialized(), http(3, 'GET', { ...IN_SESSION, accept: '*/*' }, 406)],
    ],
    [
      'a stream without the session',
      ['session-header', 'version-header'],
      [opening(), initialized(), http(3, 'GET', ACCEPT, 400)],
    ],
  ])('lint takes %s for %j', (_name, rules, events) => {
    expect(verdict('http/json-reply', ...events).lint.map(({ rule }) => rule)).toEqual(rules);
  });

  test('to leave the version header out breaks a MUST', () => {
    expect(verdict('http/version-header', opening(), noVersion).breach).toBe('must');
  });

  test('a client that only stops early has broken no rule on its requests', () => {
    expect(verdict('lifecycle/request-meta', exchange('server/discover'))).toMatchObject({
      status: 'unsupported',
      breach: null,
    });
  });
});
