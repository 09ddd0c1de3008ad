// The client is given an address on loopback. The server's own address and headers stay with the lab.
import { createParser, type EventSourceMessage } from 'eventsource-parser';
import { Hono } from 'hono';
import { LIMITS } from '../../fixture-server/protocol/limits.ts';
import { MESSAGE_TOO_LARGE } from '../../fixture-server/protocol/recorder.ts';
import { listenOnLoopback, type NodeApp, readBody } from '../../fixture-server/transports/loopback.ts';
import type { RemoteTarget } from '../connect/target.ts';
import { causeOf, fetchWithin, isEventStream, readText, shownHeaders } from '../connect/wire/http.ts';
import { randomSecret } from '../util/ids.ts';
import type { CallFilter } from './call-filter.ts';
import type { ServerProxy } from './stdio-proxy.ts';

/** Those of one hop, and those that are about the lab's address and not the server's. */
const NOT_SENT =
  /^(host|origin|connection|keep-alive|content-length|transfer-encoding|upgrade|expect|accept-encoding)$/;
const RETURNED = /^(content-type|cache-control|retry-after|allow|mcp-.*)$/;

function picked(headers: Headers, keep: (name: string) => boolean): Headers {
  return new Headers([...headers].filter(([name]) => keep(name)));
}

/** Each event is passed on whole, once it is recorded. `change` gives its data as the client is to have it. */
function eventByEvent(
  filter: CallFilter,
  change: (event: EventSourceMessage) => string | undefined,
): TransformStream<Uint8Array, Uint8Array> {
  const decoder = new TextDecoder();
  let feed = (_text: string): void => {};
  let size = 0;
  return new TransformStream({
    start(controller) {
      const send = (text: string): void => controller.enqueue(Buffer.from(text));
      feed = createParser({
        onComment: () => send(':\n\n'),
        onRetry: (ms) => send(`retry: ${ms}\n\n`),
        onEvent(event) {
          size = 0;
          const data = change(event)?.replaceAll('\n', '\ndata: ');
          const head = `${event.event ? `event: ${event.event}\n` : ''}${event.id === undefined ? '' : `id: ${event.id}\n`}`;
          if (data !== undefined) send(`${head}data: ${data}\n\n`);
        },
      }).feed;
    },
    transform(chunk, controller) {
      size += chunk.length;
      if (size <= LIMITS.messageBytes) return feed(decoder.decode(chunk, { stream: true }));
      filter.recorder.abandon(MESSAGE_TOO_LARGE);
      controller.terminate();
    },
  });
}

export async function proxyHttp(filter: CallFilter, target: RemoteTarget, type: 'http' | 'sse'): Promise<ServerProxy> {
  const { recorder } = filter;
  // The port lends the user's credentials to whoever reaches it, so its path cannot be guessed.
  const base = `/${randomSecret()}`;
  const server = new URL(target.url);
  const places = new Map([[`${base}/mcp`, server]]);
  const closed = new AbortController();

  /** On HTTP+SSE the server names where to post. The client gets a path of the lab's for it. */
  function placeFor(address: string): string | undefined {
    const url = URL.canParse(address, server.href) ? new URL(address, server) : undefined;
    const path = `${base}/messages/${places.size}`;
    if (url?.origin !== server.origin)
      return void filter.note('The server named an endpoint on another origin, which the lab does not visit.');
    places.set(path, url);
    return path;
  }

  const app: NodeApp = new Hono();
  app.all('*', async ({ req, env }) => {
    const url = places.get(req.path);
    if (!url) return new Response(null, { status: 404 });
    const connection = filter.nextConnection();
    const headers = picked(req.raw.headers, (name) => !NOT_SENT.test(name));
    recorder.record({
      kind: 'http-request',
      connection,
      method: req.method,
      path: req.path.slice(base.length),
      headers: shownHeaders(headers, false),
    });
    const body = await readBody(env.incoming, LIMITS.messageBytes);
    if (typeof body === 'string') return new Response(null, { status: 413 });
    const refusal = body.length > 0 ? filter.fromClient(connection, body.toString()) : undefined;
    if (refusal !== undefined)
      return new Response(refusal || null, {
        status: refusal ? 200 : 400,
        headers: { 'content-type': 'application/json' },
      });
    for (const [name, value] of Object.entries(target.headers)) headers.set(name, value);
    try {
      const signal = AbortSignal.any([closed.signal, req.raw.signal]);
      const response = await fetchWithin(url, {
        method: req.method,
        headers,
        body: body.length > 0 ? body : undefined,
        signal,
      });
      const head = { status: response.status, headers: picked(response.headers, (name) => RETURNED.test(name)) };
      recorder.record({
        kind: 'http-response',
        connection,
        status: head.status,
        headers: shownHeaders(head.headers, false),
      });
      if (response.body && isEventStream(response)) {
        const change = ({ event, data }: EventSourceMessage): string | undefined =>
          event === 'endpoint' ? placeFor(data) : data && filter.fromServer(connection, data);
        const { readable, writable } = eventByEvent(filter, change);
        response.body.pipeTo(writable, { preventAbort: true }).catch(() => writable.close().catch(() => {}));
        return new Response(readable, head);
      }
      const text = await readText(response, LIMITS.messageBytes);
      if (text === undefined) recorder.abandon(MESSAGE_TOO_LARGE);
      return new Response((text && filter.fromServer(connection, text)) || null, head);
    } catch (error) {
      if (!closed.signal.aborted && !req.raw.signal.aborted)
        filter.note(`The connection failed: ${causeOf(error)}.`, 'server');
      return new Response(null, { status: 502 });
    }
  });
  const listener = await listenOnLoopback(app);
  return {
    entry: { type, url: `${listener.origin}${base}/mcp` },
    async close() {
      closed.abort();
      listener.close();
    },
  };
}
