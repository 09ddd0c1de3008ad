// Rules on the headers of Streamable HTTP.

import { asArray, asString, dig } from '../../../fixture-server/protocol/json.ts';
import {
  mirroredHeaders,
  mismatchedHeader,
  SESSION_HEADER,
  VERSION_HEADER,
} from '../../../fixture-server/transports/http/headers.ts';
import type { RecordedExchange, Sent } from '../../recording/view.ts';
import type { View } from '../view.ts';
import { breaches, isStateless, type Rule } from './rule.ts';

/** The older HTTP+SSE transport has none of these rules. */
function isStreamable({ path }: RecordedExchange): boolean {
  return /\/mcp\/?$/.test(path);
}

function streamable(view: View): RecordedExchange[] {
  return view.exchanges.filter(isStreamable);
}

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
    return handshake && !opening.has(exchange.connection) ? [{ ...exchange, handshake }] : [];
  });
}

/** A tool as the fixture listed it. */
export function listedTool(view: View, name: unknown): unknown {
  const tools = view.requests('tools/list').flatMap(({ response }) => asArray(response?.result?.tools));
  return tools.find((tool) => dig(tool, 'name') === name);
}

export const HEADER_RULES = {
  'accept-header': {
    summary: 'A POST accepts both `application/json` and `text/event-stream`, and a GET the second.',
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
        const name = mismatchedHeader(http.headers, mirroredHeaders(method, params, schema));
        return name && `${method}: the ${name} header is missing or unlike the body.`;
      }),
  },
} satisfies Record<string, Rule>;
