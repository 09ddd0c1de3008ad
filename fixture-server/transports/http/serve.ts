import { randomBytes } from 'node:crypto';
import type { HttpBindings } from '@hono/node-server';
import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response';
import { type Context, Hono } from 'hono';
import type { HttpStyle } from '../../behaviours/behaviour.ts';
import type { Fixture } from '../../core/fixture.ts';
import type { Payload } from '../../protocol/jsonrpc.ts';
import { labError } from '../../protocol/recorder.ts';
import { STATELESS_REVISION } from '../../protocol/revisions.ts';
import type { Endpoint } from '../endpoint.ts';
import { listenOnLoopback, loopbackOrigins, type NodeApp } from '../loopback.ts';
import { HttpExchange } from './exchange.ts';
import { HandshakeHttp } from './handshake.ts';
import { SESSION_HEADER } from './headers.ts';
import { LegacySse } from './legacy-sse.ts';
import { isStateless, postStateless } from './stateless.ts';

/** How long after the client's exit its connections may take to close. */
const DRAIN_MS = 250;

/** `payload` is there for a POST. */
type Route = (exchange: HttpExchange, payload: Payload | undefined) => void | Promise<void>;

/** A page on another site, or a name that was rebound to loopback, must not reach the fixture. */
function foreignness({ host, origin }: Record<string, string>, own: URL[]): 'host' | 'origin' | undefined {
  if (!own.some((each) => each.host === host?.toLowerCase())) return 'host';
  return origin === undefined || own.some((each) => each.origin === origin) ? undefined : 'origin';
}

/** An address that has to stay the same for longer than one test. */
export interface FixedAddress {
  port: number;
  /** The secret first part of every path. */
  secret: string;
  /** Where a tunnel shows the port to the world. */
  publicOrigin?: string | undefined;
}

/** Serves the fixture on a port of its own, since clients cache by origin, and under a path that nobody can guess. */
export async function serveHttp(fixture: Fixture, type: 'http' | 'sse', fixed?: FixedAddress): Promise<Endpoint> {
  const base = `/${fixed?.secret ?? randomBytes(12).toString('hex')}`;
  let own: URL[] = [];
  const handshake = new HandshakeHttp(fixture);
  const legacy = new LegacySse(fixture, `${base}/messages`);
  const style: HttpStyle = Object.assign({}, ...fixture.hooks.map(({ httpStyle }) => httpStyle));
  const open = new Set<HttpExchange>();

  const streamable: Route = async (exchange, payload) => {
    if (fixture.guard && !(await fixture.guard.admit(exchange, payload))) return;
    const controls = {
      forgetSessions: () => handshake.forgetSessions(),
      openLegacyStream: () => legacy.open(exchange),
    };
    if (fixture.hooks.some(({ http }) => http?.(exchange, payload, controls))) return;
    if (payload)
      return isStateless(fixture, exchange, payload)
        ? postStateless(fixture, exchange, payload)
        : handshake.post(exchange, payload);
    const inSession =
      exchange.headers[SESSION_HEADER] !== undefined && fixture.speaks.some((each) => each !== STATELESS_REVISION);
    if (inSession && exchange.method === 'GET') return handshake.get(exchange);
    if (inSession && exchange.method === 'DELETE') return handshake.delete(exchange);
    exchange.respond(405, { allow: 'POST' });
  };

  /** With no route, the path is not this test's. */
  const handler =
    (route?: Route) =>
    async ({ env, req }: Context<{ Bindings: HttpBindings }>): Promise<Response> => {
      const foreign = foreignness(env.incoming.headers as Record<string, string>, own) ?? (route ? undefined : 'path');
      if (foreign === 'path' && fixture.guard) return fixture.guard.routes.fetch(req.raw, env);
      // Anyone may find an address that stays open, and what they send is no part of a test.
      if (foreign && fixed) return new Response(null, { status: foreign === 'path' ? 404 : 403 });
      const exchange = new HttpExchange(
        env.incoming,
        env.outgoing,
        fixture.nextConnection(),
        fixture.recorder,
        style,
        fixture.speaks,
      );
      open.add(exchange);
      exchange.closed.addEventListener('abort', () => {
        open.delete(exchange);
        fixture.progress.changed();
      });
      if (!exchange.recordRequest(foreign, fixture.guard !== undefined)) return RESPONSE_ALREADY_SENT;
      if (foreign) exchange.respond(foreign === 'path' ? 404 : 403);
      else if (exchange.method !== 'POST') await route?.(exchange, undefined);
      else await exchange.readPayload().then((payload) => payload && route?.(exchange, payload));
      return RESPONSE_ALREADY_SENT;
    };

  const app: NodeApp = new Hono({ strict: false });
  if (type === 'http') app.all(`${base}/mcp`, handler(streamable));
  else
    app.all(
      `${base}/sse`,
      handler((each) => (each.method === 'GET' ? legacy.open(each) : each.respond(405, { allow: 'GET' }))),
    );
  app.all(
    `${base}/messages`,
    handler((each, payload) => (payload ? legacy.post(each, payload) : each.respond(405, { allow: 'POST' }))),
  );
  app.notFound(handler());
  app.onError((error) => {
    fixture.recorder.abandon(labError(error));
    return RESPONSE_ALREADY_SENT;
  });

  const { origin: local, close } = await listenOnLoopback(app, fixed?.port);
  const origin = fixed?.publicOrigin ?? local;
  own = [...loopbackOrigins(local), new URL(origin)];
  fixture.origin = origin;
  fixture.url = `${origin}${base}/${type === 'http' ? 'mcp' : 'sse'}`;
  return {
    entry: { type, url: fixture.url },
    async drain() {
      await fixture.progress.until(() => open.size === 0, DRAIN_MS);
    },
    close,
  };
}
