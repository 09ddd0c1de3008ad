// What a server may do on Streamable HTTP.
import { z } from 'zod';
import { behaviour, ON, onToolCall } from './behaviour.ts';

/** Legal, and rarely seen: comments, CRLF, no space after the colon, and data over several lines. */
function oddFrame(fields: [string, string][]): string {
  const lines = fields.flatMap(([name, value]) => {
    const cut = name === 'data' && value.startsWith('{"jsonrpc":"2.0",') ? value.indexOf(',') + 1 : 0;
    return cut > 0
      ? [`data: ${value.slice(0, cut)}`, ': between the lines', `data:${value.slice(cut)}`]
      : [`${name}:${value}`];
  });
  return `: keep-alive\r\n\r\n${lines.join('\r\n')}\r\n\r\n`;
}

export const HTTP = {
  'stream-replies': behaviour({
    revision: 1,
    summary:
      'Answers every request on an event stream: `plain`, or `odd` with comments, CRLF and data over several lines.',
    options: z.enum(['plain', 'odd']),
    start: (form) => ({ httpStyle: { alwaysStream: true, ...(form === 'odd' ? { frame: oddFrame } : {}) } }),
  }),

  charset: behaviour({
    revision: 1,
    summary: 'Adds `; charset=utf-8` to each content type.',
    options: ON,
    start: () => ({ httpStyle: { contentTypeSuffix: '; charset=utf-8' } }),
  }),

  'redirect-to-slash': behaviour({
    revision: 1,
    summary: 'Answers 307 to any request whose path lacks a final slash.',
    options: ON,
    start: (_on, fixture) => ({
      http(exchange) {
        const { pathname } = exchange.url;
        if (!pathname.endsWith('/')) exchange.respond(307, { location: `${fixture.origin}${pathname}/` });
        return !pathname.endsWith('/');
      },
    }),
  }),

  'no-get-stream': behaviour({
    revision: 1,
    summary: 'Answers GET with 405.',
    options: ON,
    start: () => ({
      http(exchange) {
        if (exchange.method === 'GET') exchange.respond(405, { allow: 'POST, DELETE' });
        return exchange.method === 'GET';
      },
    }),
  }),

  'expire-session': behaviour({
    revision: 1,
    summary: 'Forgets its sessions just as the first tool call arrives, which therefore gets 404.',
    options: ON,
    start(_on, fixture) {
      let expired = false;
      return {
        http(_exchange, payload, transport) {
          if (!expired && payload?.messages.some((each) => each.type === 'request' && each.method === 'tools/call')) {
            expired = true;
            fixture.hasChanged = true;
            transport.forgetSessions();
          }
          return false;
        },
      };
    },
  }),

  'interrupt-stream': behaviour({
    revision: 1,
    summary:
      "Closes a tool call's stream before its result, with an event id and a `retryMs`. The result waits for the client to resume.",
    options: z.strictObject({ retryMs: z.int().min(0).max(60_000) }),
    start: ({ retryMs }) =>
      onToolCall(undefined, (call, next) => {
        call.link.interrupt?.(retryMs);
        return next(call);
      }),
  }),

  'legacy-sse-only': behaviour({
    revision: 1,
    summary: 'Answers POST with 405, and GET with the stream of the 2024-11-05 transport.',
    options: ON,
    start: () => ({
      http(exchange, _payload, transport) {
        if (exchange.method === 'GET') transport.openLegacyStream();
        else exchange.respond(405, { allow: 'GET' });
        return true;
      },
    }),
  }),
};
