// How the reference client finds a server's authorization server, and when it refuses to go on.
import { asArray, asObject, type JsonObject } from '../../fixture-server/protocol/json.ts';
import { fault } from './faults.ts';

export interface Discovered {
  issuer: string;
  resource: string;
  /** The resource's `scopes_supported`. */
  scopes: unknown[];
  /** The authorization server's. */
  metadata: JsonObject;
}

async function firstFound(addresses: (string | false | undefined)[]): Promise<JsonObject | undefined> {
  for (const address of addresses) {
    const response = address ? await fetch(address) : undefined;
    if (response?.ok) return asObject(await response.json());
  }
  return undefined;
}

function serverMetadata(issuer: string): Promise<JsonObject | undefined> {
  const { origin, pathname } = new URL(issuer);
  const path = fault('drop-issuer-path') ? '' : pathname.replace(/\/$/, '');
  const openid = [
    `${origin}/.well-known/openid-configuration${path}`,
    path && `${origin}${path}/.well-known/openid-configuration`,
  ];
  return firstFound([`${origin}/.well-known/oauth-authorization-server${path}`, ...(fault('no-openid') ? [] : openid)]);
}

/** `named` is the address of the metadata in the challenge. */
export async function discover(server: string, named: string | undefined): Promise<Discovered> {
  const { origin, pathname } = new URL(server);
  const wellKnown = `${origin}/.well-known/oauth-protected-resource`;
  const own = await firstFound([
    !fault('ignore-challenge') && named,
    !fault('no-path-metadata') && wellKnown + pathname,
    !fault('no-root-metadata') && wellKnown,
  ]);
  if (!own && fault('no-origin-fallback')) throw new Error('The server has no metadata.');
  const resource = String(own?.resource ?? server);
  if (![server, origin].includes(resource) && !fault('trust:resource')) throw new Error('It is another resource.');

  const issuer = String(asArray(own?.authorization_servers)[0] ?? origin);
  const metadata = await serverMetadata(issuer);
  if (!metadata) throw new Error('The authorization server has no metadata.');
  if (metadata.issuer !== issuer && !fault('trust:issuer')) throw new Error('The metadata is of another issuer.');
  if (!metadata.code_challenge_methods_supported && !fault('trust:pkce')) throw new Error('PKCE is not advertised.');
  return { issuer, resource, scopes: asArray(own?.scopes_supported), metadata };
}
