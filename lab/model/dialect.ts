import { asObject, asString, type JsonObject } from '../../fixture-server/protocol/json.ts';
import type { Flags, ModelCall, Part } from '../recording/events.ts';

export interface DeclaredTool {
  name: string;
  description?: string | undefined;
  inputSchema?: unknown;
  namespace?: string;
  /** Set where it is not called with JSON arguments in the usual way. A `code` tool takes `{ input: SOURCE }`. */
  form?: 'search' | 'code';
  /** The client's own tool through which this one is called. */
  through?: string;
}

/** One request to a model, in no provider's words. */
export interface Conversation {
  purpose: 'turn' | 'count-tokens';
  model: string;
  stream: boolean;
  tools: DeclaredTool[];
  /** Everything that the model would read, in order, the system prompt included. */
  parts: Part[];
  /** The calls that the model made earlier. */
  calls: ModelCall[];
  /** Pieces meant for the model that the dialect could not interpret. */
  unread: unknown[];
}

/** A tool as a request declares it, whether or not the model sees it. A provider's own may have no name. */
export interface SentTool {
  name: string | undefined;
  description: string | undefined;
  flags: Flags;
}

/** How a request uses its provider's API. It is only recorded: no reply depends on it. */
export interface ProviderSettings {
  flags: Flags;
  tools: SentTool[];
}

export interface Reply {
  text: string;
  calls: ModelCall[];
}

/** One provider's API. A dialect only translates: what to say is the reply policy's business. */
export interface Dialect {
  name: string;
  /** Part of the hash of each driver that uses it. Raise it when a client could be judged otherwise. */
  revision: number;
  /** For `--model live`. */
  provider: { url: string; keyVariable: string };
  claims(path: string): boolean;
  /** Undefined where the body is not a request of this API. */
  read(path: string, body: unknown): Conversation | undefined;
  /** For a body that `read` accepts. What it gives falls under the `capture` revision, not this dialect's. */
  readSettings(path: string, body: unknown, headers: Record<string, string>): ProviderSettings;
  write(conversation: Conversation, reply: Reply): Response;
  writeTokenCount(tokens: number): Response;
  /** Reads a provider's reply from its JSON body, or from the data of its stream's events. */
  readReply(values: unknown[]): Reply;
}

/** A whole server-sent event stream, of JSON. Some SDKs take a bare line separator for the end of a line, so it is escaped. */
export function eventStream(events: { event?: string; data: string }[]): Response {
  const text = events.map(({ event, data }) => `${event ? `event: ${event}\n` : ''}data: ${data}\n\n`).join('');
  const escaped = text.replaceAll('\u2028', '\\u2028').replaceAll('\u2029', '\\u2029');
  return new Response(escaped, { headers: { 'content-type': 'text/event-stream', 'cache-control': 'no-cache' } });
}

/** The same, for an API that names each event after its `type`. */
export function typedEventStream(events: { type: string }[]): Response {
  return eventStream(events.map((event) => ({ event: event.type, data: JSON.stringify(event) })));
}

export function jsonResponse(json: string): Response {
  return new Response(json, { headers: { 'content-type': 'application/json' } });
}

/** Adds a declared tool. One with no name is kept as unread, in the form in which the request had it. */
export function addTool(into: Conversation, declaration: unknown, inputSchema: unknown, asSent = declaration): void {
  const { name, description } = asObject(declaration);
  if (typeof name === 'string') into.tools.push({ name, description: asString(description), inputSchema });
  else into.unread.push(asSent);
}

/** Like `String`, which throws on an object that has a field named `toString`. */
export function textOf(value: unknown): string {
  try {
    return String(value);
  } catch {
    return JSON.stringify(value);
  }
}

export function emptyConversation(model: unknown, stream: boolean, counting = false): Conversation {
  return {
    purpose: counting ? 'count-tokens' : 'turn',
    model: asString(model) ?? '',
    stream,
    tools: [],
    parts: [],
    calls: [],
    unread: [],
  };
}

/** An object's JSON with one more field that is JSON already, so that an integer past 2^53 keeps its digits. */
export function withRaw(object: JsonObject, key: string, json: string): string {
  return `${JSON.stringify(object).slice(0, -1)},"${key}":${json}}`;
}
