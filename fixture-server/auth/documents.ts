// The client ID metadata document that the lab hosts for a client that has none.
import { once } from 'node:events';
import { get } from 'node:https';
import { text } from 'node:stream/consumers';
import { Hono } from 'hono';
import { asObject, type JsonObject, tryParse } from '../protocol/json.ts';
import type { WireRecorder } from '../protocol/recorder.ts';
import { listenOnLoopback, type NodeApp } from '../transports/loopback.ts';
import { throwawayCertificates } from './certificates.ts';
import { recorded } from './record.ts';

export interface HostedDocument {
  url: string;
  /** The certificate with which a client can trust that address. */
  authority: string;
  /** Fetches it, as an authorization server does. It first lists the client's callback, as its author would have. */
  fetch(redirectUri: string): Promise<JsonObject>;
  close(): void;
}

export async function hostDocument(recorder: WireRecorder, connection: () => number): Promise<HostedDocument> {
  const { authority, ...tls } = await throwawayCertificates();
  const app: NodeApp = new Hono();
  const { origin, close } = await listenOnLoopback(app, 0, tls);
  const url = `${origin}/client.json`;
  const document = {
    client_id: url,
    client_name: 'mcp-compat-lab host',
    redirect_uris: ['http://127.0.0.1/callback'],
    grant_types: ['authorization_code', 'refresh_token'],
    response_types: ['code'],
    token_endpoint_auth_method: 'none',
  };
  app.get(
    '/client.json',
    recorded(recorder, connection, 'client-document', () => ({ status: 200, body: document })),
  );
  return {
    url,
    authority,
    async fetch(redirectUri) {
      if (!document.redirect_uris.includes(redirectUri)) document.redirect_uris.push(redirectUri);
      const [response] = await once(get(url, { ca: authority, agent: false }), 'response');
      return asObject(tryParse(await text(response)));
    },
    close,
  };
}
