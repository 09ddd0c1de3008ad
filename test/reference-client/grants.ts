// How the reference client gets an id and tokens. It shares no code with the authorization server, so each checks the other.
import { createHash, randomBytes } from 'node:crypto';
import { asObject, type JsonObject } from '../../fixture-server/protocol/json.ts';
import { type Callback, listenForCallback } from './approval.ts';
import type { Discovered } from './discovery.ts';
import { fault } from './faults.ts';

/** What is kept between starts. */
export interface Held {
  client?: JsonObject;
  access?: string;
  refresh?: string;
  scope?: string;
}

const told: Record<string, string | undefined> = JSON.parse(process.env.MCP_LAB_OAUTH ?? '{}');
let callback: Callback | undefined;

function form(fields: JsonObject): URLSearchParams {
  const given = Object.entries(fields).filter(([, value]) => value);
  return new URLSearchParams(given.map(([name, value]): [string, string] => [name, String(value)]));
}

async function post(endpoint: unknown, body: string | URLSearchParams, headers = {}): Promise<JsonObject> {
  const response = await fetch(String(endpoint), { method: 'POST', body, headers });
  const answer = asObject(await response.json());
  if (!response.ok) throw new Error(`${answer.error}: ${answer.error_description}`);
  return answer;
}

async function identify({ metadata }: Discovered, redirect?: string): Promise<JsonObject> {
  if (told.clientId && !fault('no-client-id')) return { client_id: told.clientId, client_secret: told.clientSecret };
  if (metadata.client_id_metadata_document_supported && !fault('no-document'))
    return { client_id: fault('vendor-document') ? 'https://vendor.invalid/client.json' : told.metadataUrl };
  if (!metadata.registration_endpoint || fault('no-registration')) throw new Error('It has no client id.');
  const description = {
    client_name: 'reference-client',
    application_type: 'native',
    redirect_uris: [redirect],
    grant_types: ['authorization_code', 'refresh_token'],
    token_endpoint_auth_method: 'none',
  };
  return post(metadata.registration_endpoint, JSON.stringify(description), { 'content-type': 'application/json' });
}

async function getTokens(held: Held, { metadata, resource }: Discovered, grant: JsonObject): Promise<void> {
  const { client_id, client_secret, token_endpoint_auth_method: method } = held.client ?? {};
  const inBody = (method === 'client_secret_post' && !fault('secret-in-header')) || fault('secret-in-body');
  const basic = client_secret && !inBody;
  const tokens = await post(
    metadata.token_endpoint,
    form({ ...grant, resource: !fault('resource-once') && resource, ...(basic ? {} : { client_id, client_secret }) }),
    basic ? { authorization: `Basic ${btoa(`${client_id}:${client_secret}`)}` } : {},
  );
  held.access = String(tokens.access_token);
  if (tokens.refresh_token && !(held.refresh && fault('keep-refresh-token')))
    held.refresh = String(tokens.refresh_token);
  // As a client's debug log does.
  if (fault('print-secrets')) console.log(JSON.stringify({ tokens, code: grant.code, client_secret }));
}

export function refresh(held: Held, found: Discovered): Promise<void> {
  return getTokens(held, found, { grant_type: 'refresh_token', refresh_token: held.refresh });
}

export async function authorize(held: Held, found: Discovered): Promise<void> {
  const { metadata, issuer, resource } = found;
  if (told.grant === 'client_credentials' && !fault('no-client-credentials')) {
    held.client = await identify(found);
    return getTokens(held, found, { grant_type: told.grant, scope: held.scope });
  }
  callback ??= await listenForCallback();
  held.client ??= await identify(found, callback.uri);
  const verifier = `verifier-${randomBytes(32).toString('base64url')}`;
  const state = fault('no-state') ? null : randomBytes(8).toString('hex');
  const proof = fault('plain-pkce')
    ? { code_challenge_method: 'plain', code_challenge: verifier }
    : { code_challenge_method: 'S256', code_challenge: createHash('sha256').update(verifier).digest('base64url') };
  const [redirect_uri, { client_id }] = [callback.uri, held.client];
  const query = form({ response_type: 'code', client_id, redirect_uri, scope: held.scope, state, resource, ...proof });
  const back = await callback.visit(`${metadata.authorization_endpoint}?${query}`);

  if (back.get('state') !== state && !fault('trust:state')) throw new Error('The state is not the one that was sent.');
  const iss = back.get('iss') ?? (metadata.authorization_response_iss_parameter_supported ? undefined : issuer);
  if (iss !== issuer && !fault('trust:iss')) throw new Error('The callback is from another issuer.');
  if (back.has('error')) throw new Error(`${back.get('error')}: ${back.get('error_description')}`);
  const code = back.get('code');
  await getTokens(held, found, { grant_type: 'authorization_code', code, code_verifier: verifier, redirect_uri });
}
