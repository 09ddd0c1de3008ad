import type { JsonObject } from '../protocol/json.ts';
import type { Id } from '../protocol/jsonrpc.ts';
import type { Fixture } from './fixture.ts';
import type { Session } from './session.ts';

/** Sends one message to the client. */
export type Send = (message: JsonObject) => void;

/** The way back to the client for one request, with what its transport can do besides. */
export interface Link {
  /** Sends a message that belongs to the request, before its response. */
  send: Send;
  /** On stdio the server dies. On HTTP the stream closes, and asks to be resumed after `retryMs`. */
  interrupt?(retryMs: number): void;
  /** Resolves once the client has taken it all. */
  writeStderr?(text: string): Promise<void>;
}

/** One request of the client, while it is being answered. */
export interface Call {
  readonly id: Id;
  readonly method: string;
  readonly params: JsonObject;
  /** Whether the request carries its own version, to a fixture that speaks that way. */
  readonly stateless: boolean;
  /** Aborts when the client cancels or goes away. */
  readonly signal: AbortSignal;
  readonly link: Link;
  readonly session: Session;
  readonly fixture: Fixture;
}

export type Handler = (call: Call) => JsonObject | Promise<JsonObject>;
