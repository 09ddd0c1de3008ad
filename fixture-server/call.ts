import type { Fixture } from './fixture.ts';
import type { JsonObject } from './json.ts';
import type { Id } from './jsonrpc.ts';
import type { Session } from './session.ts';

/** Sends one message to the client. */
export type Send = (message: JsonObject) => void;

/** One request of the client, while it is being answered. */
export interface Call {
  readonly id: Id;
  readonly method: string;
  readonly params: JsonObject;
  /** Whether the request carries its own version, to a fixture that speaks that way. */
  readonly stateless: boolean;
  /** Aborts when the client cancels or goes away. */
  readonly signal: AbortSignal;
  /** Sends a message that belongs to this request, before its response. */
  readonly send: Send;
  readonly session: Session;
  readonly fixture: Fixture;
}

export type Handler = (call: Call) => JsonObject | Promise<JsonObject>;
