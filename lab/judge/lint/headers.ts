// Rules on the headers of Streamable HTTP.

import { asArray, asString, dig } from '../../../fixture-server/protocol/json.ts';
import {
  mirroredHeaders,
  mismatchedHeader,
  SESSION_HEADER,
  VERSION_HEADER,
} from '../../../fixture-server/transports/http/headers.ts';
import type { RecordedExchange, Sent } from '../../recording/view.ts';
import { handshakeOf, opensConnection } from '../protocol.ts';
import type { View } from '../view.ts';
import { breaches, isStateless, type Rule, since } from './rule.ts';

/** The older HTTP+SSE transport has none of these rules. */
function isStreamable({ path }: RecordedExchange): boolean {
  return /\/mcp\/?$/.test(path);
}

/** A client may look at the address to see how to sign in. That neither sends a message nor opens a stream. */
function isProbe({ method, headers }: RecordedExchange): boolean {
  const bare = headers[SESSION_HEADER] === undefined && !headers.accept?.includes('text/event-stream');
  return method === 'HEAD' || (method === 'GET' && bare);
}

function streamable(view: View): RecordedExchange[] {
  return view.exchanges.filter((exchange) => isStreamable(exchange) && !isProbe(exchange));
}

/** A client that cannot read the answer to `initialize`, or declines its version, never enters the session. */
function isTakenUp(view: View, handshake: Sent): boolean {
  return view.fromClient.some((sent) => !opensConnection(sent) && handshakeOf(view, sent) === handshake);
}

/** Whether the client had deleted the session by then, or been told that it is gone. */
function hasEnded(view: View, id: string | undefined, by: number): boolean {
  return view.exchanges.some(
    ({ method, headers, response }) =>
      headers[SESSION_HEADER] === id &&
      response &&
      response.seq < by &&
      (method === 'DELETE' || response.status === 404),
  );
}

/** A mark that is no valid header name makes the tool invalid. It cannot be mirrored. */
const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;

/** The exchanges that follow an accepted handshake and belong to it. */
function inSession(view: View): (RecordedExchange & { handshake: Sent })[] {
  const handshakes = view
    .requests('initialize')
    .filter(({ response, http }) => response?.result && http?.response?.headers[SESSION_HEADER]);
  const opening = new Set(
    view
      .requests()
      .filter((sent) => sent.method === 'initialize' || isStateless(view, sent))
      .map(({ connection }) => connection),
  );
  return streamable(view).flatMap((exchange) => {
    const earlier = handshakes.filter(({ response }) => (response?.seq ?? 0) < exchange.seq);
    const own = earlier.find(
      ({ http }) => http?.response?.headers[SESSION_HEADER] === exchange.headers[SESSION_HEADER],
    );
    const handshake = own ?? earlier.at(-1);
    if (!handshake || opening.has(exchange.connection) || !isTakenUp(view, handshake)) return [];
    const over = !own && hasEnded(view, handshake.http?.response?.headers[SESSION_HEADER], exchange.seq);
    return over ? [] : [{ ...exchange, handshake }];
  });
}

/** A tool as the fixture listed it. */
export function listedTool(view: View, name: unknown): unknown {
  const tools = view.requests('tools/list').flatMap(({ response }) => asArray(response?.result?.tools));
  return tools.find((tool) => dig(tool, 'name') === name);
}

export const HEADER_RULES = {
  'accept-header': {
    summary: 'A POST accepts both `application/json` and `text/event-stream`, and a GET for a stream the second.',
    revisions: since('2025-03-26'),
    find: (view) =>
      breaches(streamable(view), ({ method, headers }) => {
        const wanted =
          method === 'POST' ? ['application/json', 'text/event-stream'] : method === 'GET' ? ['text/event-stream'] : [];
        const missing = wanted.find((type) => !headers.accept?.toLowerCase().includes(type));
        return missing && `A ${method} does not list ${missing} in Accept.`;
      }),
  },
  'content-type': {
    summary: 'A POST is `application/json`.',
    find: (view) =>
      breaches(
        streamable(view),
        ({ method, headers }) =>
          method === 'POST' &&
          !/^application\/json\b/i.test(headers['content-type'] ?? '') &&
          'A POST is not application/json.',
      ),
  },
  'session-header': {
    summary: 'Every request after the handshake carries the session id that it gave.',
    revisions: since('2025-03-26'),
    find: (view) =>
      breaches(
        inSession(view),
        ({ method, headers, handshake }) =>
          headers[SESSION_HEADER] !== handshake.http?.response?.headers[SESSION_HEADER] &&
          `A ${method} lacks the session's id.`,
      ),
  },
  'version-header': {
    summary: 'From 2025-06-18, every request after the handshake carries the agreed version.',
    revisions: since('2025-06-18'),
    find: (view) =>
      breaches(inSession(view), ({ method, headers, handshake }) => {
        const [agreed = '', sent] = [asString(handshake.response?.result?.protocolVersion), headers[VERSION_HEADER]];
        return (
          agreed >= '2025-06-18' &&
          sent !== agreed &&
          `A ${method} names ${sent ?? 'no version'}, and ${agreed} was agreed.`
        );
      }),
  },
  'mirrored-headers': {
    summary:
      'In 2026-07-28, the version, method, name and marked arguments are in headers too, wrapped in Base64 where need be.',
    find: (view) =>
      breaches(view.requests(), (sent) => {
        const { method, params, http } = sent;
        if (!http || !isStreamable(http) || !isStateless(view, sent)) return undefined;
        const schema = method === 'tools/call' ? dig(listedTool(view, params.name), 'inputSchema') : undefined;
        const wanted = mirroredHeaders(method, params, schema).filter(([header]) => HEADER_NAME.test(header));
        const name = mismatchedHeader(http.headers, wanted);
        return name && `${method}: the ${name} header is missing or unlike the body.`;
      }),
  },
} satisfies Record<string, Rule>;
