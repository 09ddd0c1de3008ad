// What a method or a behaviour sees of the request, its session and the fixture.
import type { JsonObject } from '../protocol/json.ts';
import type { Id, Message, RpcError } from '../protocol/jsonrpc.ts';
import type { Revision } from '../protocol/revisions.ts';
import type { Catalog, CatalogEntry } from './entries.ts';
import type { Progress } from './waiting.ts';

/** Sends one message to the client. */
export type Send = (message: JsonObject) => void;

export type Notify = (method: string, params: JsonObject) => void;

export type ClientResponse = Extract<Message, { type: 'response' }>;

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
  readonly session: FixtureSessionContext;
  readonly fixture: FixtureContext;
}

export type Handler = (call: Call) => JsonObject | Promise<JsonObject>;

export interface Method {
  handle: Handler;
  /** The server capability without which the method is unknown. */
  capability?: string;
  /** Set where the method exists in one generation alone. */
  only?: 'handshake' | 'stateless';
  /** Whether a stateless result carries the caching fields. */
  cacheable?: boolean;
}

export interface FixtureSessionContext {
  handshake: { revision: string; capabilities: JsonObject } | undefined;
  /** The resources that the client subscribed to, in the handshake revisions. */
  readonly subscribed: Set<string>;
  /** Sends a message that belongs to no request. */
  readonly push: Send;
  /** Whether `push` reaches the client now. On HTTP that takes an open stream. */
  readonly reachable: boolean;
  /** Sends the client a request. Resolves to undefined if it is not answered in time. */
  ask(
    request: { id?: Id; method: string; params?: unknown },
    send: Send,
    ms: number,
  ): Promise<ClientResponse | undefined>;
}

export interface FixtureContext {
  readonly nonce: string;
  /** Newest first. */
  readonly speaks: Revision[];
  readonly instructions: string | undefined;
  readonly catalog: Catalog;
  readonly capabilities: Record<string, JsonObject>;
  readonly methods: Map<string, Method>;
  readonly subscriptions: {
    listen: Handler;
    listeners(wants: (filter: JsonObject) => boolean): Notify[];
  };
  readonly progress: Progress;
  /** The methods that have had a result. */
  readonly answered: Set<string>;
  /** The entries that have given a reply. */
  readonly used: Set<CatalogEntry>;
  /** On HTTP, where the fixture is served. */
  readonly origin: string;
  /** How long the client may take to answer a request of the server's. */
  readonly answerMs: number;
  /** Whether the fixture has given the client cause to list, read or connect again. */
  hasChanged: boolean;
  /** Until when, by `performance.now()`, the fixture itself is keeping the client waiting. */
  stallsUntil: number;
  /** The length of the next result of `sized-result`, in characters. The lab sets it between runs of the client. */
  resultSize: number | undefined;
  /** Adds to a capability that the fixture declares. */
  declare(name: string, settings?: JsonObject): void;
  unsupportedVersion(requested: string): RpcError;
}
