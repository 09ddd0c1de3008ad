import { z } from 'zod';
import type { Call, Handler } from '../core/call.ts';
import type { Fixture } from '../core/fixture.ts';
import type { JsonObject } from '../protocol/json.ts';
import type { Payload } from '../protocol/jsonrpc.ts';
import type { HttpExchange, HttpStyle } from '../transports/http/exchange.ts';

type Around = (call: Call, next: Handler) => JsonObject | Promise<JsonObject>;

/** Where a behaviour can step in. */
export interface BehaviourHooks {
  /** Around every request, before the fixture has checked it. */
  receive?: Around;
  /** Around the answer to a request that the fixture accepts. */
  answer?: Around;
  /** On stdio, writes a message in place of the usual one line. */
  write?(text: string, stdout: Stdout): void | Promise<void>;
  /** On HTTP, sees each request first. True means that it has answered. */
  http?(exchange: HttpExchange, payload: Payload | undefined, transport: HttpControls): boolean;
  httpStyle?: HttpStyle;
}

/** A server process's output. */
export interface Stdout {
  /** Puts a line in the recording, which must come before its bytes are sent. */
  record(text: string, ending?: 'crlf'): boolean;
  send(bytes: Buffer | string): void;
}

export interface HttpControls {
  forgetSessions(): void;
  openLegacyStream(exchange: HttpExchange): void;
}

/** A named oddity that a case can switch on. */
export interface Behaviour<Options = never> {
  /** Part of the hash of each case that uses it. Raise it when the behaviour changes. */
  revision: number;
  summary: string;
  options: z.ZodType;
  start(options: Options, fixture: Fixture): BehaviourHooks;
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
