// The authorization server, against an OAuth client library that the lab did not write.
import * as oauth from 'oauth4webapi';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { fixtureOf } from '../../test/support/fixture.ts';
import type { AuthOptions } from '../core/auth-options.ts';
import { serveHttp } from '../transports/http/serve.ts';
import { protect } from './serve.ts';

const HTTP = { [oauth.allowInsecureRequests]: true };
const CALLBACK = 'http://127.0.0.1:9/back';
const INITIALIZE = JSON.stringify({
  jsonrpc: '2.0',
  id: 1,
  method: 'initialize',
  params: { protocolVersion: '2025-11-25', capabilities: {}, clientInfo: { name: 'test', version: '1' } },
});

/** A protected fixture, as a client has it once it has discovered the authorization server and has an id. */
async function served(options: AuthOptions = {}, consent = false) {
  const { fixture, recorder } = fixtureOf();
  const { credentials, close } = await protect(fixture, options, consent);
  onTestFinished(close);
  onTestFinished((await serveHttp(fixture, 'http')).close);
  const resource = new URL(fixture.url);
  const own = await oauth.processResourceDiscoveryResponse(
    resource,
    await oauth.resourceDiscoveryRequest(resource, HTTP),
  );
  const issuer = new URL(own.authorization_servers?.[0] ?? '');
  const algorithm = options.serverMetadata === 'openid' ? 'oidc' : 'oauth2';
  const as = await oauth.processDiscoveryResponse(issuer, await oauth.discoveryRequest(issuer, { ...HTTP, algorithm }));
  const register = async (uri = CALLBACK) =>
    oauth.processDynamicClientRegistrationResponse(
      await oauth.dynamicClientRegistrationRequest(as, { redirect_uris: [uri] }, HTTP),
    );
  const given = { client_id: credentials.clientId ?? credentials.metadataUrl ?? '' };
  const client: oauth.Client = options.identity ? given : await register();
  const secret = String(credentials.clientSecret ?? client.client_secret);
  const verifier = oauth.generateRandomCodeVerifier();

  async function ask(more: Record<string, string> = {}) {
    const query = new URLSearchParams({
      response_type: 'code',
      client_id: client.client_id,
      redirect_uri: CALLBACK,
      state: 'the-state',
      resource: resource.href,
      code_challenge: await oauth.calculatePKCECodeChallenge(verifier),
      code_challenge_method: 'S256',
      ...more,
    });
    return fetch(`${as.authorization_endpoint}?${query}`, { redirect: 'manual' });
  }
  const callback = (response: Response) =>
    oauth.validateAuthResponse(as, client, new URL(response.headers.get('location') ?? ''), 'the-state');
  async function redeem(code: URLSearchParams, changes = {}) {
    const { by, auth, uri, proof, more } = {
      ...{ by: client, auth: oauth.None(), uri: CALLBACK, proof: verifier, more: {} },
      ...changes,
    };
    const settings = { ...HTTP, additionalParameters: more };
    const response = await oauth.authorizationCodeGrantRequest(as, by, auth, code, uri, proof, settings);
    return oauth.processAuthorizationCodeResponse(as, by, response);
  }
  const refresh = async (token = '') =>
    oauth.processRefreshTokenResponse(
      as,
      client,
      await oauth.refreshTokenGrantRequest(as, client, oauth.None(), token, HTTP),
    );
  /** The status of a request to the fixture, and the fields of its challenge. */
  function use({ access_token }: { access_token: string }) {
    const headers = new Headers({ 'content-type': 'application/json', accept: 'application/json, text/event-stream' });
    return oauth.protectedResourceRequest(access_token, 'POST', resource, headers, INITIALIZE, HTTP).then(
      ({ status }) => ({ status }),
      (error) => ({ status: error.status, ...error.cause[0].parameters }),
    );
  }
  const approve = async (more?: Record<string, string>) => callback(await ask(more));
  const signIn = async (more?: Record<string, string>) => redeem(await approve(more));
  return { as, client, secret, verifier, recorder, register, ask, callback, approve, redeem, signIn, refresh, use };
}

function later(ms: number) {
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + ms });
  onTestFinished(() => void vi.useRealTimers());
}

describe('an independent library', () => {
  test.each<AuthOptions>([
    {},
    { serverMetadata: 'openid' },
    { issuerPath: true },
    { identity: 'pre-registered' },
    { identity: 'document' },
  ])('signs in and refreshes with %j', async (options) => {
    const { signIn, refresh, use } = await served(options);
    const tokens = await signIn();
    expect(await use(tokens)).toEqual({ status: 200 });
    expect(await use(await refresh(tokens.refresh_token))).toEqual({ status: 200 });
  });

  test.each([
    ['basic', oauth.ClientSecretBasic, oauth.ClientSecretPost],
    ['post', oauth.ClientSecretPost, oauth.ClientSecretBasic],
  ] as const)('sends a secret by %s, and is refused in any other way', async (way, right, wrong) => {
    const { approve, redeem, use, secret } = await served({ secret: way });
    const code = await approve();
    for (const auth of [wrong(secret), right('another'), oauth.None()])
      await expect(redeem(code, { auth })).rejects.toMatchObject({ status: 401, error: 'invalid_client' });
    expect(await use(await redeem(code, { auth: right(secret) }))).toEqual({ status: 200 });
  });

  test('uses client credentials, with the right secret alone', async () => {
    const { as, client, secret, use } = await served({ identity: 'client-credentials' });
    const grant = async (sent: string) =>
      oauth.processClientCredentialsResponse(
        as,
        client,
        await oauth.clientCredentialsGrantRequest(as, client, oauth.ClientSecretBasic(sent), {}, HTTP),
      );
    expect(await use(await grant(secret))).toEqual({ status: 200 });
    await expect(grant('another')).rejects.toMatchObject({ error: 'invalid_client' });
  });

  test("goes through the consent page's form", async () => {
    const { as, ask, callback, redeem, use } = await served({}, true);
    const page = await (await ask({ scope: '"><script>' })).text();
    expect(page).not.toContain('<script>');
    const fields = [...page.matchAll(/<input type="hidden" name="(\w+)" value="([^"]*)">/g)];
    const action = new URL(/<form method="post" action="([^"]*)"/.exec(page)?.[1] ?? '', as.authorization_endpoint);
    async function press(label: string) {
      const button = new RegExp(`<button name="(\\w+)" value="(\\w+)">${label}<`).exec(page) ?? [];
      const body = new URLSearchParams([...fields, button].map(([, name, value]) => [name, value] as [string, string]));
      return callback(await fetch(action, { method: 'POST', body, redirect: 'manual' }));
    }
    await expect(press('Deny')).rejects.toMatchObject({ error: 'access_denied' });
    expect(await use(await redeem(await press('Allow')))).toEqual({ status: 200 });
  });
});

test('before a step up, a client that names no scope is given the first ones', async () => {
  const { signIn, use } = await served({ challengeScopes: ['lab:read'], stepUp: 'granted' });
  const tokens = await signIn();
  expect(tokens.scope).toBe('lab:read');
  expect(await use(tokens)).toEqual({ status: 200 });
});

describe('the server refuses', () => {
  test.each([
    ['a wrong verifier', { proof: oauth.generateRandomCodeVerifier() }, 'invalid_grant', /code_verifier/],
    ['another redirect', { uri: `${CALLBACK}/other` }, 'invalid_grant', /redirect_uri/],
    ['another resource', { more: { resource: 'https://other.invalid/mcp' } }, 'invalid_target', /another resource/],
  ])('a code with %s', async (_, changes, error, why) => {
    const { approve, redeem } = await served();
    await expect(redeem(await approve(), changes)).rejects.toMatchObject({
      error,
      error_description: expect.stringMatching(why),
    });
  });

  test("a code that is used, another client's, or expired", async () => {
    const { approve, redeem, register } = await served();
    const [used, foreign, old] = [await approve(), await approve(), await approve()];
    await redeem(used);
    await expect(redeem(used)).rejects.toMatchObject({ error: 'invalid_grant' });
    await expect(redeem(foreign, { by: await register() })).rejects.toMatchObject({ error: 'invalid_grant' });
    later(11 * 60_000);
    await expect(redeem(old)).rejects.toMatchObject({ error: 'invalid_grant' });
  });

  test('a redirect that is not registered, but not another port on loopback', async () => {
    const { ask, register } = await served();
    const refused = await ask({ redirect_uri: `${CALLBACK}/other` });
    expect([refused.status, refused.headers.get('location')]).toEqual([400, null]);
    expect((await ask({ redirect_uri: 'http://127.0.0.1:10/back' })).status).toBe(302);
    await expect(register('http://other.invalid/back')).rejects.toMatchObject({ error: 'invalid_redirect_uri' });
  });

  test('a request without S256', async () => {
    const { approve } = await served();
    await expect(approve({ code_challenge_method: 'plain' })).rejects.toMatchObject({ error: 'invalid_request' });
  });

  test("a token for another audience, and another test's", async () => {
    const { signIn, use } = await served();
    const refusal = { status: 401, error: 'invalid_token' };
    expect(await use(await signIn({ resource: 'https://other.invalid/mcp' }))).toMatchObject(refusal);
    expect(await (await served()).use(await signIn())).toMatchObject(refusal);
  });

  test('a token that lacks a scope', async () => {
    const { signIn, use } = await served({ challengeScopes: ['lab:read'] });
    expect(await use(await signIn())).toMatchObject({ status: 403, error: 'insufficient_scope', scope: 'lab:read' });
    expect(await use(await signIn({ scope: 'lab:read' }))).toEqual({ status: 200 });
  });

  test('an expired token, until it is refreshed', async () => {
    const { signIn, refresh, use } = await served();
    const tokens = await signIn();
    later(((tokens.expires_in ?? 0) + 1) * 1000);
    expect(await use(tokens)).toMatchObject({ status: 401, error: 'invalid_token' });
    expect(await use(await refresh(tokens.refresh_token))).toEqual({ status: 200 });
  });

  test('a refresh token that was rotated', async () => {
    const { signIn, refresh, use } = await served({ rotate: true });
    const first = await signIn();
    const second = await refresh(first.refresh_token);
    await expect(refresh(first.refresh_token)).rejects.toMatchObject({ error: 'invalid_grant' });
    expect(await use(await refresh(second.refresh_token))).toEqual({ status: 200 });
  });
});

test('the recording holds a fingerprint of each secret, and never the secret', async () => {
  const { approve, redeem, use, secret, verifier, recorder } = await served({ secret: 'basic' });
  const code = await approve();
  const tokens = await redeem(code, { auth: oauth.ClientSecretBasic(secret) });
  await use(tokens);
  const stored = JSON.stringify(recorder.events);
  for (const raw of [code.get('code'), secret, verifier, tokens.access_token, tokens.refresh_token])
    expect(stored).not.toContain(raw);
  for (const kind of ['code', 'secret', 'verifier', 'token', 'refresh'])
    expect(new Set(stored.match(new RegExp(`<${kind} \\w{6}>`, 'g'))).size, kind).toBe(1);
});
