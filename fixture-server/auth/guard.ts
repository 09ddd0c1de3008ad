// The fixture as a protected resource.
import type { BehaviourHooks, HttpRequest } from '../behaviours/behaviour.ts';
import { STEP_UP_SCOPE } from '../core/auth-options.ts';
import type { Fixture, Guard } from '../core/fixture.ts';
import type { GrantSettings } from './grants.ts';

function neededScopes({ challengeScopes, supportedScopes }: GrantSettings['options']): string[] {
  return challengeScopes ?? supportedScopes ?? [];
}

/** The names by which a client may ask for the fixture: its address, or its bare origin. */
function audiencesOf(resource: string): string[] {
  const { origin } = new URL(resource);
  return [resource, `${resource}/`, origin, `${origin}/`];
}

export function tokenCheck(
  fixture: Fixture,
  setting: GrantSettings,
  metadataUrl: () => string | undefined,
): Guard['admit'] {
  const { options, tokens, issuer, resource } = setting;
  const expiries = new Map<unknown, number>();
  const outlast: BehaviourHooks['answer'] = async (call, next) => {
    const last = fixture.catalog.tools.at(-1)?.name;
    if (call.method === 'tools/call' && call.params.name !== last) {
      const ms = Math.max(0, (expiries.get(call.params.name) ?? 0) - Date.now()) + 100;
      fixture.stallsUntil = performance.now() + ms;
      await fixture.progress.pause(ms);
    }
    return next(call);
  };
  if (options.lifetime) fixture.hooks.push({ answer: outlast });

  function refuse(
    exchange: HttpRequest,
    status: 401 | 403,
    error: string | undefined,
    why: string,
    scopes?: string[],
  ): false {
    const fields = { error, scope: scopes?.join(' '), resource_metadata: metadataUrl() };
    const listed = Object.entries(fields).flatMap(([name, value]) => (value ? [`${name}="${value}"`] : []));
    const challenge = `Bearer ${listed.join(', ') || 'realm="fixture"'}`;
    exchange.respond(
      status,
      { 'www-authenticate': challenge },
      { error: error ?? 'unauthorized', error_description: why },
    );
    return false;
  }

  return async (exchange, payload) => {
    const call = payload?.messages.find((message) => message.type === 'request' && message.method === 'tools/call');
    if (options.lazy && !call) return true;
    const token = /^Bearer (\S+)$/i.exec(exchange.headers.authorization ?? '')?.[1];
    if (token === undefined) return refuse(exchange, 401, undefined, 'Sign in first.', options.challengeScopes);
    const held = await tokens.verify(token, issuer(), audiencesOf(resource()));
    if (typeof held === 'string') return refuse(exchange, 401, 'invalid_token', held, options.challengeScopes);
    // The challenge repeats the scopes that were granted, which suits a client of either revision.
    const needed = [...neededScopes(options), ...(options.stepUp && call ? [STEP_UP_SCOPE] : [])];
    if (!needed.every((scope) => held.scopes.includes(scope)))
      return refuse(exchange, 403, 'insufficient_scope', 'The token lacks a scope.', needed);
    if (call && 'params' in call) expiries.set(call.params.name, held.expiresAt);
    return true;
  };
}
