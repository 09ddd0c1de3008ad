/** The revisions that open with `initialize`, oldest first. */
export const HANDSHAKE_REVISIONS = ['2024-11-05', '2025-03-26', '2025-06-18', '2025-11-25'] as const;

/** The revision in which each request carries its own version. */
export const STATELESS_REVISION = '2026-07-28';

export const REVISIONS = [...HANDSHAKE_REVISIONS, STATELESS_REVISION] as const;
export type Revision = (typeof REVISIONS)[number];

export const TRANSPORTS = ['stdio', 'http', 'sse'] as const;
export type Transport = (typeof TRANSPORTS)[number];

/** The `_meta` keys of the stateless revision. */
export const META = {
  version: 'io.modelcontextprotocol/protocolVersion',
  capabilities: 'io.modelcontextprotocol/clientCapabilities',
  clientInfo: 'io.modelcontextprotocol/clientInfo',
  serverInfo: 'io.modelcontextprotocol/serverInfo',
  logLevel: 'io.modelcontextprotocol/logLevel',
  subscription: 'io.modelcontextprotocol/subscriptionId',
} as const;

/** From 2025-11-25 on, an error has the id of its request or none at all. Before, JSON-RPC's null stands for none. */
export function allowsNullId(revision: string | undefined): boolean {
  return revision !== undefined && revision < '2025-11-25';
}
