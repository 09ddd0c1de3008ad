import { readFileSync } from 'node:fs';
import { asObject, dig, type JsonObject } from '../../fixture-server/protocol/json.ts';
import { RpcError } from '../../fixture-server/protocol/jsonrpc.ts';
import { HANDSHAKE_REVISIONS, META, STATELESS_REVISION } from '../../fixture-server/protocol/revisions.ts';
import { answerTo, CAPABILITIES } from './answers.ts';
import { fault, HANDSHAKE_ONLY, OFFER } from './faults.ts';
import { legacySseWire, streamableWire } from './http.ts';
import { stdioWire } from './stdio.ts';
import { type Listener, Refused, type Wire } from './wire.ts';

const INFO = { name: 'reference-client', version: '1.0.0' };
const ENVELOPE = { [META.version]: STATELESS_REVISION, [META.capabilities]: CAPABILITIES, [META.clientInfo]: INFO };
const PROBE_MS = 4000;
const PATIENCE_MS = fault('impatient') ? 1000 : undefined;

const entry = JSON.parse(readFileSync(process.env.MCP_LAB_CONFIG ?? '', 'utf8')).mcpServers.fx;

interface Pending {
  resolve(result: JsonObject): void;
  reject(error: unknown): void;
  timer: NodeJS.Timeout | undefined;
}

export interface RequestOptions {
  timeoutMs?: number | undefined;
  inputSchema?: unknown;
  sameId?: boolean;
}

/** Requests and responses with one server, in whichever generation it speaks. */
export class Connection implements Listener {
  stateless = false;
  /** The result of `initialize` or of `server/discover`. */
  server: JsonObject = {};
  onNotification: (method: string, params: JsonObject) => void = () => {};
  readonly #pending = new Map<unknown, Pending>();
  #wire: Wire = this.#newWire();
  #lastId = 0;
  #gone: string | undefined;

  async open(): Promise<void> {
    if (!HANDSHAKE_ONLY && entry.type !== 'sse' && (await this.#probe(!fault('no-retry')))) return;
    await this.#handshake().catch((error) => {
      if (!(error instanceof Refused && error.status === 405)) throw error;
      this.#wire = legacySseWire(entry, this);
      return this.#handshake();
    });
  }

  /** Gives the result, or throws. A dead server is started again, and an expired session opened again. */
  async request(method: string, params: JsonObject = {}, options: RequestOptions = {}): Promise<JsonObject> {
    if (this.#gone && (fault('no-restart') || entry.type !== 'stdio')) throw new Error(this.#gone);
    if (this.#gone) {
      this.#gone = undefined;
      this.#wire = this.#newWire();
      await this.open();
    }
    return this.#exchange(method, params, options).catch(async (error) => {
      if (!(error instanceof Refused && error.status === 404) || fault('keep-session')) throw error;
      await this.#handshake();
      return this.#exchange(method, params, options);
    });
  }

  close(): Promise<void> {
    return this.#wire.close();
  }

  message({ id, method, params, result, error }: JsonObject): void {
    const pending = this.#pending.get(id);
    if (method === undefined || (pending && fault('match-by-id'))) {
      if (error) pending?.reject(new RpcError(Number(dig(error, 'code')), String(dig(error, 'message'))));
      else pending?.resolve(asObject(result));
    } else if (id !== undefined) {
      const answer = answerTo(method, asObject(params));
      void this.#wire.send(
        answer
          ? { jsonrpc: '2.0', id, result: answer }
          : new RpcError(fault('own-error-code') ? 0 : -32601, 'Unknown').toResponse(id as string),
      );
    } else if (method === 'notifications/progress' && !fault('fixed-timeout'))
      this.#pending.get(dig(params, 'progressToken'))?.timer?.refresh();
    else if (fault('close-on-notification')) this.lost('The server sent a notification.');
    else this.onNotification(String(method), asObject(params));
  }

  lost(reason: string): void {
    this.#gone = reason;
    for (const { reject } of this.#pending.values()) reject(new Error(reason));
  }

  #newWire(): Wire {
    return (entry.type === 'stdio' ? stdioWire : entry.type === 'sse' ? legacySseWire : streamableWire)(entry, this);
  }

  async #probe(mayRetry: boolean): Promise<boolean> {
    this.stateless = true;
    try {
      this.server = await this.#exchange('server/discover', {}, { timeoutMs: PATIENCE_MS ?? PROBE_MS });
    } catch (error) {
      const modern = error instanceof RpcError && error.code === -32022 && !fault('blind-fallback');
      if (modern && mayRetry) return this.#probe(false);
      if (modern || fault('no-fallback') || this.#gone) throw error;
      this.stateless = false;
    }
    return this.stateless;
  }

  async #handshake(): Promise<void> {
    const offer = { protocolVersion: OFFER, capabilities: CAPABILITIES, clientInfo: INFO };
    this.server = await this.#exchange('initialize', offer, { timeoutMs: PATIENCE_MS });
    const version = String(this.server.protocolVersion);
    const known = HANDSHAKE_REVISIONS.some((each) => each === version) || fault('accept-any-version');
    if (!known || fault(`refuse:${version}`)) throw new Error(`It does not speak ${version}.`);
    await this.#wire.settle(version);
    if (!fault('skip-initialized')) await this.#wire.send({ jsonrpc: '2.0', method: 'notifications/initialized' });
    if (dig(this.server, 'capabilities', 'logging') && !fault('no-log-level'))
      await this.#exchange('logging/setLevel', { level: 'info' }, {});
  }

  #exchange(
    method: string,
    params: JsonObject,
    { timeoutMs, inputSchema, sameId }: RequestOptions,
  ): Promise<JsonObject> {
    const id = sameId ? this.#lastId : ++this.#lastId;
    const calling = method === 'tools/call';
    const _meta = {
      ...(this.stateless && !(fault('meta-once') && id > 1) ? ENVELOPE : {}),
      ...(calling && !fault('no-progress') ? { progressToken: id } : {}),
      ...(calling && this.stateless && !fault('no-log-level') ? { [META.logLevel]: 'info' } : {}),
    };
    const limit = timeoutMs ?? (calling ? Number(process.env.MCP_LAB_CALL_TIMEOUT_MS) || PATIENCE_MS : undefined);
    return new Promise<JsonObject>((resolve, reject) => {
      const giveUp = (): void => {
        if (calling && !fault('no-cancel'))
          void this.#wire.send({ jsonrpc: '2.0', method: 'notifications/cancelled', params: { requestId: id } });
        reject(new Error('It timed out.'));
      };
      this.#pending.set(id, { resolve, reject, timer: limit ? setTimeout(giveUp, limit) : undefined });
      const sent = this.#wire.send({ jsonrpc: '2.0', id, method, params: { ...params, _meta } }, inputSchema);
      sent.then(() => fault('one-data-line') && reject(new Error('No response came.')), reject);
    }).finally(() => {
      clearTimeout(this.#pending.get(id)?.timer);
      this.#pending.delete(id);
    });
  }
}
