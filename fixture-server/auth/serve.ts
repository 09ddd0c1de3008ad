import { Hono } from 'hono';
import type { AuthOptions } from '../core/auth-options.ts';
import type { Fixture } from '../core/fixture.ts';
import type { OAuthStep } from '../protocol/events.ts';
import type { JsonObject } from '../protocol/json.ts';
import { labError } from '../protocol/recorder.ts';
import { listenOnLoopback, loopbackOrigins, type NodeApp } from '../transports/loopback.ts';
import { Clients, type Credentials } from './clients.ts';
import { hostDocument } from './documents.ts';
import { ELSEWHERE, type GrantSettings, Grants, grantTypes } from './grants.ts';
import { tokenCheck } from './guard.ts';
import { type Answer, type OAuthRequest, recorded } from './record.ts';
import { tokensFor } from './tokens.ts';

const RESOURCE_METADATA = '/.well-known/oauth-protected-resource';
const [OAUTH, OPENID] = ['/.well-known/oauth-authorization-server', '/.well-known/openid-configuration'];

/** None is a default endpoint of 2025-03-26, so a client that reaches one has read the metadata. */
const ENDPOINTS = { authorize: '/oauth/ask', token: '/oauth/grant', register: '/oauth/clients', keys: '/oauth/keys' };

export interface Authorization {
  /** Where a browser may be sent. */
  origin(): string;
  credentials: Credentials;
  /** The test's own certificate authority, where it has one. */
  authority: string | undefined;
  close(): void;
}

function serverMetadata({ options, clients, issuer }: GrantSettings, openid: boolean): JsonObject {
  const at = (path: string): string => new URL(issuer()).origin + path;
  const identityToken = {
    jwks_uri: at(ENDPOINTS.keys),
    subject_types_supported: ['public'],
    id_token_signing_alg_values_supported: ['ES256'],
  };
  return {
    issuer: options.flaw === 'issuer-mismatch' ? ELSEWHERE : issuer(),
    authorization_endpoint: at(ENDPOINTS.authorize),
    token_endpoint: at(ENDPOINTS.token),
    ...(options.identity ? {} : { registration_endpoint: at(ENDPOINTS.register) }),
    ...(options.identity === 'document' ? { client_id_metadata_document_supported: true } : {}),
    response_types_supported: ['code'],
    grant_types_supported: grantTypes(options),
    token_endpoint_auth_methods_supported: clients.methods,
    ...(options.flaw === 'no-pkce' ? {} : { code_challenge_methods_supported: ['S256'] }),
    // Where the metadata names another issuer, this would be a second thing for a client to refuse.
    ...(options.flaw === 'issuer-mismatch' ? {} : { authorization_response_iss_parameter_supported: true }),
    ...(openid ? identityToken : {}),
  };
}

function stepOf(path: string): OAuthStep {
  if (path.includes(RESOURCE_METADATA)) return 'resource-metadata';
  return path.includes(OAUTH) || path.includes(OPENID) ? 'server-metadata' : 'other';
}

/**
 * Starts an authorization server, and makes the fixture its protected resource. Call it before the fixture is served.
 * With `consent`, a person approves each request on a page.
 */
export async function protect(fixture: Fixture, options: AuthOptions, consent = false): Promise<Authorization> {
  const { recorder } = fixture;
  const connection = (): number => fixture.nextConnection();
  const route = (
    step: OAuthStep,
    answer: (asked: OAuthRequest) => Answer | Promise<Answer>,
  ): ReturnType<typeof recorded> => recorded(recorder, connection, step, answer);
  const found = (step: OAuthStep, body: () => JsonObject): ReturnType<typeof recorded> =>
    route(step, () => ({ status: 200, body: body() }));
  const place = options.resourceMetadata;
  const resourceApp: NodeApp = new Hono({ strict: false });
  const serverApp: NodeApp = place === 'none' ? resourceApp : new Hono({ strict: false });
  for (const app of new Set([resourceApp, serverApp])) {
    app.notFound((context) =>
      route(stepOf(context.req.path), () => ({ status: 404, body: { error: 'not_found' } }))(context),
    );
    app.onError((error) => {
      recorder.abandon(labError(error));
      return new Response(null, { status: 500 });
    });
  }

  const document = options.identity === 'document' ? await hostDocument(recorder, connection) : undefined;
  const listener = place === 'none' ? undefined : await listenOnLoopback(serverApp);
  const origin = (): string => listener?.origin ?? fixture.origin;
  const issuerPath = options.issuerPath ? '/tenant' : '';
  const clients = new Clients(options, document);
  const tokens = await tokensFor(() => fixture.nonce);
  const setting: GrantSettings = {
    options,
    clients,
    tokens,
    consent,
    issuer: () => origin() + issuerPath,
    resource: () => fixture.url,
  };
  const grants = new Grants(setting);

  // A name that was rebound to loopback must not reach it.
  serverApp.use(async ({ req }, next) =>
    loopbackOrigins(origin()).some(({ host }) => host === req.header('host'))
      ? next()
      : new Response(null, { status: 403 }),
  );
  if (options.serverMetadata !== 'openid')
    serverApp.get(
      OAUTH + issuerPath,
      found('server-metadata', () => serverMetadata(setting, false)),
    );
  if (options.serverMetadata !== 'oauth')
    serverApp.get(
      OPENID + issuerPath,
      found('server-metadata', () => serverMetadata(setting, true)),
    );
  serverApp.get(
    ENDPOINTS.keys,
    found('other', () => tokens.jwks),
  );
  serverApp.on(
    ['GET', 'POST'],
    ENDPOINTS.authorize,
    route('authorize', (asked) => grants.authorize(asked)),
  );
  serverApp.post(
    ENDPOINTS.token,
    route('token', (asked) => grants.token(asked)),
  );
  if (!options.identity)
    serverApp.post(
      ENDPOINTS.register,
      route('register', (asked) => ({ status: 201, body: clients.register(asked) })),
    );

  const resourceMetadata = (resource: () => string): ReturnType<typeof recorded> =>
    found('resource-metadata', () => ({
      resource: options.flaw === 'resource-mismatch' ? `${ELSEWHERE}/mcp` : resource(),
      authorization_servers: [setting.issuer()],
      bearer_methods_supported: ['header'],
      ...(options.supportedScopes ? { scopes_supported: options.supportedScopes } : {}),
    }));
  const ownPath = (): string =>
    place === 'challenge' ? '/metadata/resource.json' : RESOURCE_METADATA + new URL(fixture.url).pathname;
  if (place !== 'none' && place !== 'root')
    resourceApp.get('*', (context, next) =>
      context.req.path === ownPath() ? resourceMetadata(setting.resource)(context) : next(),
    );
  // A document's resource is the one from which its own address derives.
  if (place === 'root' || place === undefined)
    resourceApp.get(
      RESOURCE_METADATA,
      resourceMetadata(() => fixture.origin),
    );

  const metadataUrl = (): string | undefined =>
    place === undefined || place === 'challenge' ? fixture.origin + ownPath() : undefined;
  fixture.guard = { routes: resourceApp, admit: tokenCheck(fixture, setting, metadataUrl) };
  return {
    origin,
    get credentials() {
      const { credentials } = clients;
      return credentials.clientId ? { ...credentials, issuer: setting.issuer() } : credentials;
    },
    authority: document?.authority,
    close() {
      listener?.close();
      document?.close();
    },
  };
}
