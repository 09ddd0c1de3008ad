import { z } from 'zod';
import type { Call, FixtureContext, Handler } from '../context/call.ts';
import type { JsonObject } from '../protocol/json.ts';
import type { Payload } from '../protocol/jsonrpc.ts';

type Around = (call: Call, next: Handler) => JsonObject | Promise<JsonObject>;

/** Where a behaviour can step in. */
export interface BehaviourHooks {
  /** Around every request, before the fixture has checked it. */
  receive?: Around;
  /** Around the answer to a request that the fixture accepts. */
  answer?: Around;
  /** On stdio, writes a message in place of the usual one line. */
  write?(text: string, stdout: Stdout): void | Promise<void>;
  /** On stdio, how long the process goes on reading its input after a signal. */
  signalGraceMs?: number;
  /** On HTTP, sees each request first. True means that it has answered. */
  http?(exchange: HttpRequest, payload: Payload | undefined, transport: HttpControls): boolean;
  httpStyle?: HttpStyle;
}

/** A server process's output. */
export interface Stdout {
  /** Puts a line in the recording, which must come before its bytes are sent. */
  record(text: string, ending?: 'crlf'): boolean;
  send(bytes: Buffer | string): void;
}

/** An HTTP request that has not been answered yet. */
export interface HttpRequest {
  readonly method: string;
  readonly url: URL;
  readonly headers: Record<string, string>;
  respond(status: number, headers?: Record<string, string>, message?: JsonObject): void;
}

/** How a behaviour wants replies to look. */
export interface HttpStyle {
  /** Answer every request on an event stream, even where one JSON body would do. */
  alwaysStream?: boolean;
  contentTypeSuffix?: string;
  /** Writes an event's fields, in place of one line each. */
  frame?(fields: [string, string][]): string;
}

export interface HttpControls {
  forgetSessions(): void;
  /** Answers this request with the stream of the 2024-11-05 transport. */
  openLegacyStream(): void;
}

/** A named oddity that a case can switch on. */
export interface Behaviour<Options = never> {
  /** Part of the hash of each case that uses it. Raise it when the behaviour changes. */
  revision: number;
  summary: string;
  options: z.ZodType;
  start(options: Options, fixture: FixtureContext): BehaviourHooks;
}

export function behaviour<Options>(definition: Behaviour<Options> & { options: z.ZodType<Options> }): Behaviour {
  return definition;
}

/** The options of a behaviour that has none: a case writes `name: true`. */
export const ON = z.literal(true);

/** Steps in around tool calls alone: those of one tool, if one is named. */
export function onToolCall(tool: string | undefined, around: Around): BehaviourHooks {
  const applies = ({ method, params }: Call): boolean =>
    method === 'tools/call' && (tool ?? params.name) === params.name;
  return { answer: (call, next) => (applies(call) ? around(call, next) : next(call)) };
}
