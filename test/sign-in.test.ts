// What the lab does around a client's sign-in, and what must earn a client nothing.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import type { Case } from '../lab/cases/schema.ts';
import { loadCases } from '../lab/catalogue/load.ts';
import { commandClient } from '../lab/harness/client-under-test.ts';
import { eventsOf } from '../lab/recording/events.ts';
import { runTest } from '../lab/runner/test.ts';
import type { Result } from '../lab/store/result.ts';
import { Workspace } from '../lab/system/workspace.ts';
import { reference, scratch } from './support/lab.ts';

const cases = loadCases();
const workspace = new Workspace();
const results = workspace.sandbox().dir;
afterAll(() => workspace.close());

async function attempt(name: string, line: string) {
  const only = cases.find(({ id }) => id === `auth/${name}`) as Case;
  const planned = {
    subject: commandClient({ line }),
    case: only,
    transport: 'http',
    surface: 'headless',
    timeoutMs: 60_000,
  } as const;
  const conditions = { results, run: 'sign-in', jobs: 1, sealed: false };
  return (await runTest(planned, conditions, workspace, new AbortController().signal)) as Result;
}

function script(body: string) {
  return `"${process.execPath}" "${join(scratch({ 'client.mjs': body }), 'client.mjs')}"`;
}

const mustRefuse = cases.filter(({ test: { server } }) => server.auth?.flaw).map(({ id }) => id.replace('auth/', ''));
const ONE_OF_EACH_KIND = [
  'origin-fallback',
  'pre-registered',
  'lazy-challenge',
  'scope-omitted',
  'step-up-limit',
  'token-reuse',
];

describe.concurrent('nothing is earned', () => {
  test.each([...mustRefuse, ...ONE_OF_EACH_KIND])('on %s by a client with no OAuth', async (name) => {
    const { status, cause } = await attempt(name, reference('no-oauth'));
    expect(['unsupported null', 'test-failed given-missing']).toContain(`${status} ${cause}`);
  });

  test('by dropping a callback that had no code', async () => {
    expect(await attempt('wrong-iss', reference('plain-pkce'))).toMatchObject({ cause: 'given-missing' });
  });

  test('by printing the address, and leaving before anyone opens it', async () => {
    expect(await attempt('no-pkce-support', reference('trust:pkce', 'print-address', 'leave-browser'))).toMatchObject({
      status: 'unsupported',
      reason: expect.stringContaining('the client went on'),
    });
  });
});

test('an address that is only printed is followed, and no secret that the client prints or sends is stored', async () => {
  const result = await attempt('secret-post', reference('print-address', 'print-secrets'));
  expect(result).toMatchObject({ status: 'supported' });
  expect(JSON.stringify(result)).not.toMatch(/lab(code|refresh|secret)\w|eyJ[\w-]{8}|verifier-/);
  const [printed] = eventsOf(result.traffic, 'client-output');
  for (const kind of ['token', 'refresh', 'code', 'secret']) expect(printed?.text).toContain(`<${kind} `);
});

test("an address that is not this test's is recorded, and not opened", async () => {
  let requests = 0;
  const other = createServer((_, response) => response.end(String(++requests)));
  await once(other.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void other.close());
  const address = `http://127.0.0.1:${(other.address() as AddressInfo).port}/ask`;
  const { traffic } = await attempt(
    'dynamic-registration',
    script(`
      import { execFileSync } from 'node:child_process';
      console.log('${address}?client_id=printed');
      execFileSync('xdg-open', ['${address}?client_id=opened']);`),
  );
  expect(requests).toBe(0);
  expect(eventsOf(traffic, 'oauth-request')).toMatchObject([{ url: address, params: { client_id: 'opened' } }]);
  expect(eventsOf(traffic, 'oauth-response')).toMatchObject([{ step: 'authorize', status: 0 }]);
});

test("a vendor's document is accepted unfetched, and the result says so", async () => {
  const { status, steps, traffic } = await attempt('client-metadata-document', reference('vendor-document'));
  expect(status).toBe('supported');
  expect(steps[0]?.detail).toMatch(/^https:\/\/vendor\.invalid\/client\.json .* not fetched/);
  expect(eventsOf(traffic, 'oauth-request').map(({ step }) => step)).not.toContain('client-document');
});

test("the test's authority is trusted through the client's environment, and not otherwise", async () => {
  const client = script(`
    const { metadataUrl } = JSON.parse(process.env.MCP_LAB_OAUTH);
    console.log(await fetch(metadataUrl).then(({ status }) => status, ({ cause }) => cause.code));`);
  const line = `${client} && unset NODE_EXTRA_CA_CERTS SSL_CERT_FILE && ${client}`;
  const { traffic } = await attempt('client-metadata-document', line);
  expect(eventsOf(traffic, 'client-output')[0]?.text).toBe('200\nUNABLE_TO_VERIFY_LEAF_SIGNATURE\n');
});
