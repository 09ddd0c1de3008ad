// The authorization endpoint and the token endpoint.
import { createHash } from 'node:crypto';
import { type AuthOptions, MAX_AUTHORIZATIONS, STEP_UP_SCOPE } from '../core/auth-options.ts';
import { asString, type JsonObject } from '../protocol/json.ts';
import { issue } from '../protocol/secrets.ts';
import { type Clients, checkRedirect, type Registered } from './clients.ts';
import { consentPage } from './consent.ts';
import { OAuthError } from './error.ts';
import type { Answer, OAuthRequest } from './record.ts';
import type { Grant, Tokens } from './tokens.ts';

const CODE_MS = 10 * 60_000;
const USUAL_LIFETIME = 3600;

/** Nobody's address, for what a client must not trust. */
export const ELSEWHERE = 'https://elsewhere.invalid';

interface Code extends Grant {
  redirectUri: string;
  challenge: string | undefined;
  expiresAt: number;
}

export interface GrantSettings {
  options: AuthOptions;
  clients: Clients;
  tokens: Tokens;
  issuer(): string;
  /** The audience of a token whose request names none. */
  resource(): string;
  /** Whether a person has to approve each request. */
  consent: boolean;
}

function text(params: JsonObject, name: string): string {
  return asString(params[name]) ?? '';
}

export class Grants {
  readonly #codes = new Map<string, Code>();
  readonly #refreshes = new Map<string, Grant>();
  #authorizations = 0;

  constructor(private readonly setting: GrantSettings) {}

  /** An unknown client or address gets no redirect. Any other refusal goes back to the client. */
  async authorize({ method, params }: OAuthRequest): Promise<Answer> {
    const { clients, options, issuer, consent } = this.setting;
    const client = await clients.find(text(params, 'client_id'), text(params, 'redirect_uri'));
    const [only, ...more] = client.redirectUris ?? [];
    const redirectUri = text(params, 'redirect_uri') || (more.length === 0 && only) || '';
    checkRedirect(client, redirectUri);
    if (consent && method === 'GET') return { status: 200, page: consentPage(params, redirectUri) };

    const back = new URL(redirectUri);
    const state = options.flaw === 'wrong-state' ? 'not-the-state-that-was-sent' : asString(params.state);
    const iss = options.flaw === 'wrong-iss' ? ELSEWHERE : issuer();
    for (const [name, value] of Object.entries({ ...this.#decide(client, params, redirectUri), state, iss }))
      if (value !== undefined) back.searchParams.set(name, value);
    return { status: 302, location: back.href };
  }

  async token(asked: OAuthRequest): Promise<Answer> {
    const { params, contentType } = asked;
    const { clients, options, tokens, issuer } = this.setting;
    if (!/x-www-form-urlencoded/i.test(contentType))
      throw new OAuthError('invalid_request', 'The body must be a form.');
    const type = text(params, 'grant_type');
    if (!grantTypes(options).includes(type))
      throw new OAuthError('unsupported_grant_type', 'That grant is not offered.');
    const client = await clients.authenticate(asked);
    let granted: Grant;
    if (type === 'client_credentials') granted = this.#asked(client, params);
    else if (type === 'refresh_token') granted = this.#refreshed(client, params);
    else granted = this.#redeemed(client, params);
    const grant = { ...granted, audience: this.#audience(params, granted.audience) };

    const seconds = options.lifetime ?? USUAL_LIFETIME;
    const body: JsonObject = {
      access_token: await tokens.sign(grant, issuer(), seconds),
      token_type: 'Bearer',
      expires_in: seconds,
    };
    if (grant.scopes.length > 0 || params.scope) body.scope = grant.scopes.join(' ');
    if (type !== 'client_credentials') {
      const refresh = type === 'refresh_token' && !options.rotate ? text(params, 'refresh_token') : issue('refresh');
      this.#refreshes.set(refresh, grant);
      body.refresh_token = refresh;
    }
    return { status: 200, body };
  }

  #decide(client: Registered, params: JsonObject, redirectUri: string): Record<string, string> {
    const { options } = this.setting;
    try {
      if (params.decision === 'deny') throw new OAuthError('access_denied', 'The user said no.');
      if (++this.#authorizations >= MAX_AUTHORIZATIONS) throw new OAuthError('access_denied', 'Too many requests.');
      if (!grantTypes(options).includes('authorization_code'))
        throw new OAuthError('unauthorized_client', 'No person signs in here.');
      if (params.response_type !== 'code') throw new OAuthError('unsupported_response_type', 'It must be code.');
      const challenge = asString(params.code_challenge);
      const proved = params.code_challenge_method === 'S256' && /^[\w-]{43}$/.test(challenge ?? '');
      if (!proved && options.flaw !== 'no-pkce') throw new OAuthError('invalid_request', 'PKCE with S256 is required.');
      const code = issue('code');
      this.#codes.set(code, {
        ...this.#asked(client, params),
        redirectUri,
        challenge: proved ? challenge : undefined,
        expiresAt: Date.now() + CODE_MS,
      });
      return { code };
    } catch (error) {
      if (!(error instanceof OAuthError)) throw error;
      return error.body;
    }
  }

  /**
   * A scope that the case does not have is left out of the grant. Before a step up the first scopes are the default, so
   * that a client which names none still gets as far as the call.
   */
  #asked(client: Registered, params: JsonObject): Grant {
    const { challengeScopes = [], supportedScopes = [], stepUp } = this.setting.options;
    const known = [...challengeScopes, ...supportedScopes, ...(stepUp === 'granted' ? [STEP_UP_SCOPE] : [])];
    const named = text(params, 'scope');
    const scopes = stepUp && !named ? challengeScopes : named.split(' ').filter((scope) => known.includes(scope));
    return { client: client.id, audience: this.#audience(params, ''), scopes };
  }

  /** A grant that named a resource is for that one alone. */
  #audience(params: JsonObject, granted: string): string {
    const named = text(params, 'resource');
    if (named && (!URL.canParse(named) || named.includes('#')))
      throw new OAuthError('invalid_target', 'The resource is not an absolute address.');
    if (named && granted && new URL(named).href !== new URL(granted).href)
      throw new OAuthError('invalid_target', 'The grant is for another resource.');
    return granted || named || (params.grant_type ? this.setting.resource() : '');
  }

  #redeemed(client: Registered, params: JsonObject): Grant {
    const code = this.#codes.get(text(params, 'code'));
    this.#codes.delete(text(params, 'code'));
    const refuse = (why: string): never => {
      throw new OAuthError('invalid_grant', why);
    };
    if (!code || code.expiresAt < Date.now() || code.client !== client.id)
      return refuse("The code is used, expired, or not this client's.");
    if ((params.redirect_uri ?? code.redirectUri) !== code.redirectUri)
      refuse('The redirect_uri is not that of the code.');
    const proof = createHash('sha256').update(text(params, 'code_verifier')).digest('base64url');
    if (code.challenge !== undefined && proof !== code.challenge) refuse('The code_verifier does not match.');
    return code;
  }

  #refreshed(client: Registered, params: JsonObject): Grant {
    const token = text(params, 'refresh_token');
    const grant = this.#refreshes.get(token);
    if (grant?.client !== client.id)
      throw new OAuthError('invalid_grant', "The refresh token is used, or not this client's.");
    if (this.setting.options.rotate) this.#refreshes.delete(token);
    return grant;
  }
}

export function grantTypes({ identity }: AuthOptions): string[] {
  return identity === 'client-credentials' ? ['client_credentials'] : ['authorization_code', 'refresh_token'];
}
