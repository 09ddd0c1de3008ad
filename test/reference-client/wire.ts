import type { JsonObject } from '../../fixture-server/protocol/json.ts';

/** A transport. */
export interface Wire {
  /** Rejects where the transport refuses the message. */
  send(message: JsonObject, inputSchema?: unknown): Promise<void>;
  /** Called once a handshake is complete, with its version. */
  settle(version: string): Promise<void>;
  close(): Promise<void>;
}

export interface Listener {
  message(message: JsonObject): void;
  /** The connection is gone, and every pending request with it. */
  lost(reason: string): void;
}

export class Refused extends Error {
  constructor(readonly status: number) {
    super(`HTTP ${status}`);
  }
}
