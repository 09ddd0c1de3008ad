import { readFileSync } from 'node:fs';
import { asObject, type JsonObject } from '../../fixture-server/json.ts';
import { META, STATELESS_REVISION } from '../../fixture-server/revisions.ts';
import { HANDSHAKE_ONLY } from './faults.ts';
import { stdioWire } from './stdio.ts';

const INFO = { name: 'reference-client', version: '1.0.0' };
const ENVELOPE = { [META.version]: STATELESS_REVISION, [META.capabilities]: {}, [META.clientInfo]: INFO };

const { mcpServers } = JSON.parse(readFileSync(process.env.MCP_LAB_CONFIG ?? '', 'utf8'));
const pending = new Map<unknown, (response: JsonObject) => void>();

export class Connection {
  readonly wire = stdioWire(mcpServers.fx, (message) => pending.get(message.id)?.(message));

  async open(): Promise<void> {
    if (!HANDSHAKE_ONLY) return void (await this.request('server/discover'));
    await this.request('initialize', { protocolVersion: '2025-11-25', capabilities: {}, clientInfo: INFO });
    this.wire.send({ jsonrpc: '2.0', method: 'notifications/initialized' });
  }

  /** Gives the result, or the error in its place. */
  request(method: string, params: JsonObject = {}): Promise<JsonObject> {
    const id = pending.size + 1;
    this.wire.send({ jsonrpc: '2.0', id, method, params: HANDSHAKE_ONLY ? params : { ...params, _meta: ENVELOPE } });
    return new Promise((resolve) => pending.set(id, ({ result, error }) => resolve(asObject(result ?? error))));
  }
}
