// Who the authorization server knows, and how each proves it.
import { randomUUID } from 'node:crypto';
import type { AuthOptions } from '../core/auth-options.ts';
import { asArray, asString, type JsonObject } from '../protocol/json.ts';
import { basicCredentials, issue } from '../protocol/secrets.ts';
import { isLoopback } from '../transports/loopback.ts';
import { addressProblem } from './address.ts';
import type { HostedDocument } from './documents.ts';
import { OAuthError } from './error.ts';
import type { OAuthRequest } from './record.ts';

export interface Registered {
  id: string;
  secret?: string | undefined;
  /** Undefined where the lab cannot know them, and takes any address that a client may use. */
  redirectUris?: string[] | undefined;
}

/** What a client is told beforehand, in a case where it cannot register. */
export interface Credentials {
  clientId?: string | undefined;
  clientSecret?: string | undefined;
  /** The authorization server that issued that id. */
  issuer?: string | undefined;
  /** `client_credentials`, where no person signs in. */
  grant?: string | undefined;
  /** A client ID metadata document, for a client that has none of its own. */
  metadataUrl?: string | undefined;
}

/** Plain HTTP is for loopback alone. A desktop client may have a scheme of its own. */
function mayRedirectTo(uri: string): boolean {
  const url = URL.canParse(uri) ? new URL(uri) : undefined;
  if (!url || uri.includes('#') || /^(javascript|data|file|vbscript):$/.test(url.protocol)) return false;
  return url.protocol !== 'http:' || isLoopback(url);
}

/** A native client takes whichever port is free. */
function withoutLoopbackPort(uri: string): string {
  return isLoopback(new URL(uri)) ? uri.replace(/^(http:\/\/(?:\[::1\]|[^/:]+)):\d+/, '$1') : uri;
}

export function checkRedirect({ redirectUris }: Registered, uri: string): void {
  const known =
    mayRedirectTo(uri) && (redirectUris?.map(withoutLoopbackPort).includes(withoutLoopbackPort(uri)) ?? true);
  if (!known) throw new OAuthError('invalid_request', 'The redirect_uri is not registered.');
}

export class Clients {
  readonly credentials: Credentials = {};
  readonly methods: string[];
  readonly #known = new Map<string, Registered>();

  constructor(
    private readonly options: AuthOptions,
    private readonly document: HostedDocument | undefined,
  ) {
    const { identity, secret } = options;
    const machine = identity === 'client-credentials';
    this.methods = secret
      ? [`client_secret_${secret}`]
      : [...(machine ? [] : ['none']), 'client_secret_basic', 'client_secret_post'];
    if (document) this.credentials = { metadataUrl: document.url };
    if (identity === 'pre-registered' || machine) {
      const client = { id: 'lab-registered-client', secret: machine ? issue('secret') : undefined };
      this.#known.set(client.id, client);
      this.credentials = {
        clientId: client.id,
        clientSecret: client.secret,
        grant: machine ? 'client_credentials' : undefined,
      };
    }
  }

  register({ params, contentType }: OAuthRequest): JsonObject {
    if (!/json/i.test(contentType)) throw new OAuthError('invalid_client_metadata', 'The body must be JSON.');
    const redirectUris = asArray(params.redirect_uris).map(String);
    if (redirectUris.length === 0 || !redirectUris.every(mayRedirectTo))
      throw new OAuthError('invalid_redirect_uri', 'Each of redirect_uris must be on loopback, or not plain HTTP.');
    // A client that names no method is taken for a public one, since most that do so go on as such.
    const method = this.methods.find((each) => each === params.token_endpoint_auth_method) ?? this.methods[0];
    const client = {
      id: `client-${randomUUID().slice(0, 8)}`,
      secret: method === 'none' ? undefined : issue('secret'),
      redirectUris,
    };
    this.#known.set(client.id, client);
    const secret = client.secret ? { client_secret: client.secret, client_secret_expires_at: 0 } : {};
    return { ...params, client_id: client.id, ...secret, token_endpoint_auth_method: method };
  }

  /** Only the lab's own document is ever fetched. Of a vendor's, only the address is checked. */
  async find(id: string, redirectUri = ''): Promise<Registered> {
    if (id === this.document?.url && mayRedirectTo(redirectUri))
      return { id, redirectUris: asArray((await this.document.fetch(redirectUri)).redirect_uris).map(String) };
    const known = this.#known.get(id);
    if (known) return known;
    const problem = this.options.identity === 'document' ? addressProblem(id) : 'it is not registered';
    if (problem) throw new OAuthError('invalid_client', `The client_id is refused: ${problem}.`, 401);
    return { id };
  }

  async authenticate({ params, authorization }: OAuthRequest): Promise<Registered> {
    const basic = basicCredentials(authorization);
    const [id = '', secret] = basic ?? [asString(params.client_id), asString(params.client_secret)];
    const client = await this.find(id);
    if (client.secret === undefined) return client;
    const method = basic ? 'client_secret_basic' : 'client_secret_post';
    if (secret === client.secret && this.methods.includes(method)) return client;
    throw new OAuthError('invalid_client', `The client's secret must be sent by ${this.methods.join(' or ')}.`, 401);
  }
}
