// Signing in to a server with OAuth, in the user's own browser. Nothing of it is kept on disk.
import { isIP } from 'node:net';
import type { OAuthClientProvider } from '@modelcontextprotocol/client';
import { Hono } from 'hono';
import { isLoopback, listenOnLoopback, type NodeApp } from '../../fixture-server/transports/loopback.ts';
import { LabError, messageOf } from '../util/errors.ts';
import { randomSecret } from '../util/ids.ts';
import { clip } from '../util/text.ts';
import type { Secrets } from './secrets.ts';
import { fetchWithin, readText, withBody } from './wire/http.ts';

const LOGIN_MS = 5 * 60_000;
export const DOCUMENT = { ms: 5000, bytes: 256 * 1024 };

function isInternal({ hostname }: URL): boolean {
  return (
    isIP(hostname.replace(/^\[|\]$/g, '')) !== 0 ||
    !hostname.includes('.') ||
    /\.(localhost|local|internal)\.?$/.test(hostname)
  );
}

/** A server names its own login, so it could name anything. Says why the lab will not go there. */
export function whyNotVisit(url: URL, server: URL): string | undefined {
  const near = url.hostname === server.hostname || (isLoopback(url) && isLoopback(server));
  if (url.protocol !== 'https:' && !(near && url.protocol === 'http:')) return 'it is not an https address';
  return !near && isInternal(url) ? "it is an internal address, and not the server's own" : undefined;
}

export interface LoginOptions {
  /** A client that is registered already, for a login that registers none. */
  clientId?: string | undefined;
  /** Shows the user the login page. */
  open(url: string): void;
}

interface Attempt extends LoginOptions {
  server: URL;
  challenge: string | undefined;
  secrets: Secrets;
  signal: AbortSignal;
}

function providerFor(
  { clientId, secrets, server, open }: Attempt,
  redirectUrl: string,
  state: string,
): OAuthClientProvider {
  const kept: Record<string, never> = {};
  const keep = (values: object): void => void Object.assign(kept, values);
  if (clientId) keep({ client: { client_id: clientId } });
  return {
    redirectUrl,
    clientMetadata: {
      client_name: 'mcp-lab',
      redirect_uris: [redirectUrl],
      grant_types: ['authorization_code'],
      response_types: ['code'],
      token_endpoint_auth_method: 'none',
    },
    state: () => state,
    clientInformation: () => kept.client,
    saveClientInformation(client) {
      secrets.add(client.client_secret ?? '');
      keep({ client });
    },
    tokens: () => kept.tokens,
    saveTokens(tokens) {
      secrets.add(tokens.access_token, tokens.refresh_token ?? '');
      keep({ tokens });
    },
    codeVerifier: () => String(kept.verifier),
    saveCodeVerifier: (verifier) => keep({ verifier }),
    discoveryState: () => kept.discovery,
    saveDiscoveryState: (discovery) => keep({ discovery }),
    redirectToAuthorization(url) {
      const why = whyNotVisit(url, server);
      if (why) throw new Error(`The login page ${url.origin} was not opened: ${why}.`);
      open(url.href);
    },
  };
}

/**
 * Gives an access token.
 * @throws LabError with the reason, where there is none to be had.
 */
export async function logIn(attempt: Attempt): Promise<string> {
  const { auth, extractWWWAuthenticateParams } = await import('@modelcontextprotocol/client');
  const { server, challenge = '', secrets, signal } = attempt;
  const state = randomSecret();
  const app: NodeApp = new Hono();
  const over = new AbortController();
  const returned = new Promise<Record<string, string> | undefined>((resolve) => {
    app.get('/callback', (context) => {
      if (context.req.query('state') !== state) return context.text('This is not the login that mcp-lab began.', 400);
      resolve(context.req.query());
      return context.text('mcp-lab has the answer. You can close this page.');
    });
    const timer = setTimeout(() => resolve(undefined), LOGIN_MS).unref();
    signal.addEventListener('abort', () => resolve(undefined), { signal: over.signal });
    over.signal.addEventListener('abort', () => clearTimeout(timer));
  });
  const listener = await listenOnLoopback(app);
  try {
    const provider = providerFor(attempt, `${listener.origin}/callback`, state);
    const refusal = new Response(null, { headers: { 'www-authenticate': challenge } });
    const { resourceMetadataUrl, scope } = extractWWWAuthenticateParams(refusal);
    async function fetchFn(address: string | URL, init: RequestInit = {}): Promise<Response> {
      const url = new URL(address);
      const why = whyNotVisit(url, server);
      if (why) throw new Error(`${url.origin} was not asked: ${why}.`);
      const response = await fetchWithin(url, { ...init, signal: AbortSignal.timeout(2 * DOCUMENT.ms) });
      return withBody(response, await readText(response, DOCUMENT.bytes));
    }
    const options = { serverUrl: server, resourceMetadataUrl, scope, fetchFn };
    await auth(provider, options);
    const { code, iss, error = 'no answer came from the browser' } = (await returned) ?? {};
    if (!code) throw new Error(error);
    secrets.add(code);
    await auth(provider, { ...options, authorizationCode: code, iss });
    const tokens = await provider.tokens();
    if (!tokens) throw new Error('no token was issued');
    return tokens.access_token;
  } catch (error) {
    throw new LabError(`The login failed: ${clip(secrets.redact(messageOf(error)), 300)}`);
  } finally {
    over.abort();
    listener.close();
  }
}
