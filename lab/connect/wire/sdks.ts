// The official SDKs: version 1 for the revisions with a handshake, and version 2 for the stateless one.
import { z } from 'zod';
import type { JsonObject } from '../../../fixture-server/protocol/json.ts';
import { STATELESS_REVISION } from '../../../fixture-server/protocol/revisions.ts';
import { LAB_VERSION } from '../../system/paths.ts';
import type { ServerTool } from '../tool.ts';
import type { Fetch } from './http.ts';
import type { RecordedStdio } from './stdio.ts';

export type Generation = 'handshake' | 'stateless';

export type Route = RecordedStdio | { type: 'http' | 'sse'; url: URL; fetch: Fetch };

export interface SdkClient {
  /** The first request that `connect` sends. */
  opening: string;
  connect(route: Route, signal: AbortSignal): Promise<void>;
  request(method: string, params: JsonObject, signal: AbortSignal, tool?: ServerTool): Promise<unknown>;
  close(): Promise<void>;
}

const IDENTITY = { name: 'mcp-lab', version: LAB_VERSION };

/** The session keeps the time. Asking for progress lets a slow tool show that it has not hung. */
const PATIENT = { timeout: 2 ** 31 - 1 };
const ofCall = (method: string): object => (method === 'tools/call' ? { onprogress: () => {} } : {});

async function handshakeClient(): Promise<SdkClient> {
  const [{ Client }, { StreamableHTTPClientTransport }, { SSEClientTransport }] = await Promise.all([
    import('@modelcontextprotocol/sdk/client/index.js'),
    import('@modelcontextprotocol/sdk/client/streamableHttp.js'),
    import('@modelcontextprotocol/sdk/client/sse.js'),
  ]);
  const client = new Client(IDENTITY);
  let http: InstanceType<typeof StreamableHTTPClientTransport> | undefined;
  return {
    opening: 'initialize',
    connect(route, signal) {
      const options = { ...PATIENT, signal };
      if (!('url' in route)) return client.connect(route as never, options);
      if (route.type === 'sse') return client.connect(new SSEClientTransport(route.url, route), options);
      http = new StreamableHTTPClientTransport(route.url, route);
      return client.connect(http, options);
    },
    request: (method, params, signal) =>
      client.request({ method, params }, z.unknown(), { ...PATIENT, ...ofCall(method), signal }),
    async close() {
      await http?.terminateSession().catch(() => {});
      await client.close();
    },
  };
}

async function statelessClient(): Promise<SdkClient> {
  const { Client, StreamableHTTPClientTransport } = await import('@modelcontextprotocol/client');
  const client = new Client(IDENTITY, {
    versionNegotiation: { mode: { pin: STATELESS_REVISION } },
    inputRequired: { autoFulfill: false },
  });
  let transport: { close(): Promise<void> } | undefined;
  return {
    opening: 'server/discover',
    connect(route, signal) {
      transport = 'url' in route ? new StreamableHTTPClientTransport(route.url, route) : route;
      return client.connect(transport as never, { ...PATIENT, signal });
    },
    request(method, params, signal, tool) {
      const options = { ...PATIENT, ...ofCall(method), signal };
      if (!tool) return client.request({ method, params }, z.unknown(), options);
      // From the definition the SDK works out which inputs to mirror in headers.
      const toolDefinition = { name: tool.name, inputSchema: tool.inputSchema } as never;
      return client.callTool(params as never, { ...options, toolDefinition });
    },
    close: async () => transport?.close(),
  };
}

export function sdkClient(generation: Generation): Promise<SdkClient> {
  return generation === 'handshake' ? handshakeClient() : statelessClient();
}

/** Why an SDK would not take something, in a line. Its schemas give their issues as JSON. */
export function describeSdkError(error: unknown): string {
  const [issue] = (error as Partial<z.ZodError>).issues ?? [];
  if (issue) return `${z.core.toDotPath(issue.path) || 'the value'}: ${issue.message}`;
  return String((error as Error).message ?? error).replace(/\s+/g, ' ');
}
