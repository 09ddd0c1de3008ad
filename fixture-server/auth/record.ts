import type { HttpBindings } from '@hono/node-server';
import type { Context } from 'hono';
import type { OAuthStep } from '../protocol/events.ts';
import { asObject, type JsonObject, mapStrings, tryParse } from '../protocol/json.ts';
import { LIMITS } from '../protocol/limits.ts';
import { MESSAGE_TOO_LARGE, type WireRecorder } from '../protocol/recorder.ts';
import { fingerprint, fingerprinted, recordedAuthorization } from '../protocol/secrets.ts';
import { readBody } from '../transports/loopback.ts';
import { OAuthError } from './error.ts';

export interface OAuthRequest {
  method: string;
  /** From the query, and from a form or a JSON body. */
  params: JsonObject;
  contentType: string;
  authorization: string | undefined;
}

export interface Answer {
  status: number;
  body?: JsonObject;
  location?: string;
  /** A page for a person. It is not recorded. */
  page?: string;
}

/** The client's own secrets, which the fixture cannot know by their form. */
const OWN_SECRETS = /^(code_verifier|client_assertion|assertion|client_secret|password)$/;

export function recordedParams(params: JsonObject): JsonObject {
  const entries = Object.entries(mapStrings(params, fingerprinted)).map(([name, value]) => {
    const own = OWN_SECRETS.test(name) && typeof value === 'string' && value !== '' && !value.startsWith('<');
    return [name, own ? fingerprint(name.replace(/^\w+_/, ''), value) : value];
  });
  return Object.fromEntries(entries);
}

/** A route whose request is recorded before it is acted on, and whose answer before it is sent. */
export function recorded(
  recorder: WireRecorder,
  nextConnection: () => number,
  step: OAuthStep,
  answer: (asked: OAuthRequest) => Answer | Promise<Answer>,
): (context: Context<{ Bindings: HttpBindings }>) => Promise<Response> {
  return async ({ req, env }) => {
    const over = new Response(null, { status: 503 });
    const bytes = await readBody(env.incoming, LIMITS.messageBytes);
    if (bytes === 'too-large') recorder.abandon(MESSAGE_TOO_LARGE);
    if (typeof bytes === 'string') return over;
    const [url, contentType] = [new URL(req.url), req.header('content-type') ?? ''];
    const fields = /json/i.test(contentType)
      ? asObject(tryParse(String(bytes)))
      : Object.fromEntries(new URLSearchParams(String(bytes)));
    const params = { ...Object.fromEntries(url.searchParams), ...fields };
    const [connection, { method }, authorization] = [nextConnection(), req, req.header('authorization')];
    const shown = {
      params: recordedParams(params),
      authorization: authorization && recordedAuthorization(authorization),
    };
    if (!recorder.record({ kind: 'oauth-request', connection, step, method, url: url.origin + url.pathname, ...shown }))
      return over;

    const { status, body, location, page }: Answer = await Promise.resolve()
      .then(() => answer({ method, params, contentType, authorization }))
      .catch((error) => {
        if (!(error instanceof OAuthError)) throw error;
        return { status: error.status, body: error.body };
      });
    const told = mapStrings({ body, location }, fingerprinted);
    if (!recorder.record({ kind: 'oauth-response', connection, step, status, ...told })) return over;
    const type = page ? 'text/html; charset=utf-8' : 'application/json';
    const headers = { 'cache-control': 'no-store', ...(location ? { location } : { 'content-type': type }) };
    return new Response(page ?? (body ? JSON.stringify(body) : null), { status, headers });
  };
}
