import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import { createServer as createSecureServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { getRequestListener, type HttpBindings } from '@hono/node-server';
import type { Hono } from 'hono';

export type NodeApp = Hono<{ Bindings: HttpBindings }>;

export interface Listener {
  origin: string;
  close(): void;
}

/** Serves an app on a loopback port: by default, one of its own. */
export async function listenOnLoopback(app: NodeApp, port = 0, tls?: { key: string; cert: string }): Promise<Listener> {
  const listener = getRequestListener(app.fetch, { overrideGlobalObjects: false });
  // Node would close an idle connection after 5 s, and a client that reused it just then would see a reset.
  const options = { keepAliveTimeout: 0, requestTimeout: 0, noDelay: true };
  const server = tls ? createSecureServer({ ...options, ...tls }, listener) : createServer(options, listener);
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return {
    origin: `${tls ? 'https' : 'http'}://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}

const LOOPBACK_NAMES = ['127.0.0.1', 'localhost', '[::1]'];

export function isLoopback({ hostname }: URL): boolean {
  return LOOPBACK_NAMES.includes(hostname);
}

/** Whether a Host header names this machine. Another site can point its own name at it. */
export function isLoopbackHost(host: string): boolean {
  return LOOPBACK_NAMES.includes(host.replace(/:\d+$/, ''));
}

/** A listener's origin under each name of the loopback address. */
export function loopbackOrigins(origin: string): URL[] {
  return LOOPBACK_NAMES.map((name) => new URL(origin.replace('127.0.0.1', name)));
}

/** The body of a request, or why there is none to be had. */
export async function readBody(request: IncomingMessage, maxBytes: number): Promise<Buffer | 'too-large' | 'cut-off'> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of request) {
      size += chunk.length;
      if (size > maxBytes) return 'too-large';
      chunks.push(chunk);
    }
  } catch {
    return 'cut-off';
  }
  return Buffer.concat(chunks);
}
