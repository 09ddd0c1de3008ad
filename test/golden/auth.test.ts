// A script that has a transcript must stay as it is. To cover more, add a script with a new name.
import { createHash } from 'node:crypto';
import { decodeJwt, decodeProtectedHeader } from 'jose';
import { expect, onTestFinished, test, vi } from 'vitest';
import { protect } from '../../fixture-server/auth/serve.ts';
import { AUTH_REVISION, type AuthOptions, authSchema } from '../../fixture-server/core/auth-options.ts';
import { tryParse } from '../../fixture-server/protocol/json.ts';
import { serveHttp } from '../../fixture-server/transports/http/serve.ts';
import { ENVELOPE, fixtureOf } from '../support/fixture.ts';
import { expectGolden, numbered } from './golden.ts';
import { CHANGING, headerLines, withoutWaiting } from './wire.ts';

const CALLBACK = 'http://127.0.0.1:9/back';
const VERIFIER = 'v'.repeat(43);
const RANDOM = {
  token: /eyJ[\w-]+\.eyJ[\w-]+\.[\w-]+/g,
  issued: /(?<=lab(code|refresh|secret))[0-9a-f]{32}/g,
  ...CHANGING,
  client: /(?<=client-)[0-9a-f]{8}/g,
  key: /(?<="[xy]":")[\w-]{43}/g,
};

const SCRIPTS: Record<string, AuthOptions> = {
  usual: {},
  'metadata-in-challenge': { resourceMetadata: 'challenge', serverMetadata: 'oauth', secret: 'basic' },
  'metadata-at-path': { resourceMetadata: 'path', serverMetadata: 'openid', issuerPath: true, secret: 'post' },
  'metadata-at-root': { resourceMetadata: 'root', supportedScopes: ['lab:read'], lazy: true },
  'no-metadata': { resourceMetadata: 'none' },
  document: { identity: 'document' },
  'pre-registered': { identity: 'pre-registered', lifetime: 2, rotate: true },
  'client-credentials': { identity: 'client-credentials' },
  'step-up': { challengeScopes: ['lab:read'], stepUp: 'granted' },
  'no-step-up': { challengeScopes: ['lab:read'], stepUp: 'never' },
  'no-pkce': { flaw: 'no-pkce' },
  'wrong-state': { flaw: 'wrong-state' },
  'wrong-iss': { flaw: 'wrong-iss' },
  'issuer-mismatch': { flaw: 'issuer-mismatch' },
  'resource-mismatch': { flaw: 'resource-mismatch' },
};

/** One client's way through discovery, sign-in and refresh, with some wrong turns. It goes on whatever it is told. */
async function signIn(options: AuthOptions, consent: boolean) {
  const lines = [`# ${JSON.stringify(options)}`];
  const { fixture } = fixtureOf({ tools: [{ name: 'first' }, { name: 'last' }] });
  withoutWaiting(fixture, (line) => lines.push(line));
  const authorization = await protect(fixture, options, consent);
  onTestFinished(authorization.close);
  onTestFinished((await serveHttp(fixture, 'http')).close);
  const [server, { credentials }] = [authorization.origin(), authorization];
  lines.push(`The client is told ${JSON.stringify(credentials)}`);

  async function send(url: string, init: RequestInit = {}) {
    lines.push('', `> ${init.method ?? 'GET'} ${url} ${init.body ?? ''}`.trim());
    const response = await fetch(url, { ...init, redirect: 'manual' });
    const text = await response.text();
    // What the fixture says once it has admitted a request falls under its own revision.
    if (url === fixture.url && response.ok) lines.push('< admitted');
    else lines.push(`< ${response.status}`, ...headerLines([...response.headers]), `< ${text}`.trim());
    return { ...Object(tryParse(text)), location: response.headers.get('location') };
  }
  function use(method: string, token?: string) {
    const headers = {
      'content-type': 'application/json',
      'mcp-protocol-version': '2026-07-28',
      'mcp-method': method,
      'mcp-name': 'first',
      ...(token ? { authorization: `Bearer ${token}` } : {}),
    };
    const body = JSON.stringify({ jsonrpc: '2.0', id: 1, method, params: { name: 'first', _meta: ENVELOPE } });
    return send(fixture.url, { method: 'POST', headers, body });
  }

  await use('tools/list');
  await use('tools/call', 'not-a-token');
  const wellKnown = `${fixture.origin}/.well-known/oauth-protected-resource`;
  for (const url of [`${fixture.origin}/metadata/resource.json`, wellKnown + new URL(fixture.url).pathname, wellKnown])
    await send(url);
  for (const kind of ['oauth-authorization-server', 'openid-configuration'])
    await send(`${server}/.well-known/${kind}${options.issuerPath ? '/tenant' : ''}`);
  await send(`${server}/oauth/keys`);
  const registered = await send(`${server}/oauth/clients`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ redirect_uris: [CALLBACK] }),
  });
  const client_id = registered.client_id ?? credentials.clientId ?? credentials.metadataUrl;
  const secret = registered.client_secret ?? credentials.clientSecret;

  async function authorize(changes = {}) {
    const code_challenge = createHash('sha256').update(VERIFIER).digest('base64url');
    const query = new URLSearchParams({
      response_type: 'code',
      client_id,
      redirect_uri: CALLBACK,
      state: 'the-state',
      scope: 'lab:read lab:write',
      resource: fixture.url,
      code_challenge,
      code_challenge_method: 'S256',
      ...changes,
    });
    if (consent) await send(`${server}/oauth/ask?${query}`);
    const { location } = await (consent
      ? send(`${server}/oauth/ask`, { method: 'POST', body: query })
      : send(`${server}/oauth/ask?${query}`));
    return (location && new URL(location).searchParams.get('code')) ?? 'none';
  }
  async function grant(fields: Record<string, string>) {
    const inBody = options.secret === 'post' ? { client_secret: secret } : {};
    const headers =
      secret && options.secret !== 'post' ? { authorization: `Basic ${btoa(`${client_id}:${secret}`)}` } : {};
    const granted = await send(`${server}/oauth/grant`, {
      method: 'POST',
      headers,
      body: new URLSearchParams({ client_id, ...inBody, ...fields }),
    });
    if (granted.access_token) {
      const { iat, exp, ...claims } = decodeJwt(granted.access_token);
      lines.push(
        `The token lasts ${exp - iat} s, and holds ${JSON.stringify([decodeProtectedHeader(granted.access_token), claims])}`,
      );
    }
    return granted;
  }
  const redeem = (code: string, code_verifier = VERIFIER) =>
    grant({ grant_type: 'authorization_code', code, code_verifier });

  await authorize({ client_id: 'unknown' });
  await authorize({ code_challenge_method: 'plain' });
  if (consent) await authorize({ decision: 'deny' });
  await redeem(await authorize(), 'wrong');
  const machine = await grant({ grant_type: 'client_credentials' });
  const person = await redeem(await authorize());
  const token = person.access_token ?? machine.access_token;
  await use('tools/list', token);
  await use('tools/call', token);
  vi.setSystemTime(Date.now() + 10_000);
  await use('tools/list', token);
  for (const _use of [1, 2])
    await grant({ grant_type: 'refresh_token', refresh_token: person.refresh_token ?? 'none' });
  return numbered(lines, RANDOM);
}

const part = {
  name: 'auth',
  revision: AUTH_REVISION,
  constant: 'AUTH_REVISION in fixture-server/core/auth-options.ts',
};

test.each(Object.entries(SCRIPTS))('the authorization server: %s', async (name, options) =>
  expectGolden(part, name, await signIn(options, false)),
);

test('the authorization server: consent', async () => expectGolden(part, 'consent', await signIn({}, true)));

test('each of its options is in a script', () => {
  expect(new Set(Object.values(SCRIPTS).flatMap(Object.keys))).toEqual(new Set(Object.keys(authSchema.shape)));
});
