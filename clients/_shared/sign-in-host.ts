// What the two TypeScript SDKs leave to an application that signs in: a store, a callback, and going on afterwards.
// It makes no check of its own, so whatever is refused is refused by the SDK.
import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { EventEmitter, once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { homedir } from 'node:os';
import { join } from 'node:path';
import type { OAuthClientProvider } from '@modelcontextprotocol/client';
import { host, type SdkAdapter } from './sdk-host.ts';

type Told = Partial<Record<'clientId' | 'clientSecret' | 'issuer' | 'grant' | 'metadataUrl', string>>;

/** One SDK, with transports of type `T`. */
interface Sdk<T> {
  client: SdkAdapter['client'] & {
    connect(transport: T): Promise<void>;
    callTool(params: { name: string; arguments: Record<string, unknown> }): Promise<unknown>;
  };
  /** The error with which the SDK says that it has sent the user to the browser. */
  UnauthorizedError: new () => Error;
  ClientCredentialsProvider: new (options: {
    clientId: string;
    clientSecret: string;
    expectedIssuer?: string;
  }) => object;
  transport(url: URL, provider: object): T;
  finish(transport: T, callback: URLSearchParams): Promise<void>;
}

const STORE = join(homedir(), 'oauth.json');

const told: Told = JSON.parse(process.env.MCP_LAB_OAUTH ?? '{}');
const callbacks = new EventEmitter();

/** Settles once the user is back from the latest trip to the browser. */
let returned: Promise<URLSearchParams[]> | undefined;

async function listenForCallbacks(): Promise<string> {
  const server = createServer(({ url = '' }, response) => {
    const { pathname, searchParams } = new URL(url, 'http://127.0.0.1');
    response.writeHead(pathname === '/callback' ? 200 : 404, { connection: 'close' }).end();
    callbacks.emit(pathname, searchParams);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  callbacks.on('newListener', () => server.ref()).on('removeListener', () => server.unref());
  return `http://127.0.0.1:${(server.unref().address() as AddressInfo).port}/callback`;
}

function userProvider(redirectUrl: string): OAuthClientProvider {
  const registered = told.clientId ? { client: { client_id: told.clientId, issuer: told.issuer } } : {};
  const kept = existsSync(STORE) ? JSON.parse(readFileSync(STORE, 'utf8')) : registered;
  const keep = (values: object): void => writeFileSync(STORE, JSON.stringify(Object.assign(kept, values)));
  return {
    redirectUrl,
    clientMetadataUrl: told.metadataUrl,
    clientMetadata: {
      client_name: 'mcp-lab-host',
      redirect_uris: [redirectUrl],
      grant_types: ['authorization_code', 'refresh_token'],
      response_types: ['code'],
    },
    state: () => randomUUID(),
    clientInformation: () => kept.client,
    saveClientInformation: (client) => keep({ client }),
    tokens: () => kept.tokens,
    saveTokens: (tokens) => keep({ tokens }),
    codeVerifier: () => kept.verifier,
    saveCodeVerifier: (verifier) => keep({ verifier }),
    discoveryState: () => kept.discovery,
    saveDiscoveryState: (discovery) => keep({ discovery }),
    redirectToAuthorization({ href }) {
      returned = once(callbacks, '/callback');
      if (process.env.BROWSER) spawn(process.env.BROWSER, [href], { stdio: 'ignore' });
      else console.error(`Sign in at ${href}`);
    },
  };
}

export async function signInHost<T extends { terminateSession(): Promise<void> }>(
  name: string,
  prepare: () => Sdk<T>,
): Promise<void> {
  const redirectUrl = await listenForCallbacks();
  await host(name, (entry) => {
    if (entry.type !== 'http') throw new Error('This host signs in only over Streamable HTTP.');
    const sdk = prepare();
    const { client } = sdk;
    const { grant, clientId = '', clientSecret = '', issuer: expectedIssuer } = told;
    const provider = grant
      ? new sdk.ClientCredentialsProvider({ clientId, clientSecret, expectedIssuer })
      : userProvider(redirectUrl);
    let transport: T;

    /** Where the SDK sends the user to the browser, hands it the callback and does the same thing once more. */
    async function signedIn<R>(action: () => Promise<R>): Promise<R> {
      try {
        return await action();
      } catch (error) {
        const [callback] = (error instanceof sdk.UnauthorizedError && (await returned)) || [];
        if (!callback) throw error;
        returned = undefined;
        await sdk.finish(transport, callback);
        return action();
      }
    }

    return {
      client,
      connect: () =>
        signedIn(() => {
          transport = sdk.transport(new URL(entry.url), provider);
          return client.connect(transport);
        }),
      call: (params) => signedIn(() => client.callTool(params)),
      subscribe: () => Promise.reject(new Error('This host does not subscribe.')),
      leave: () => transport.terminateSession(),
    };
  });
}
