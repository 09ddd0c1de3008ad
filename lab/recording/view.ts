import { asObject, isObject, type JsonObject } from '../../fixture-server/protocol/json.ts';
import { decode, type Id, idKey, type Message } from '../../fixture-server/protocol/jsonrpc.ts';
import { parseBounded } from './bounded.ts';
import { type Event, type EventOf, eventsOf } from './events.ts';
import { type MessageOrigin, OpenRequests } from './open-requests.ts';
import { type Turn, turnsIn } from './turns.ts';

/** An HTTP request that reached this test's endpoint, with the head of its response. */
export type RecordedExchange = EventOf<'http-request'> & { response?: EventOf<'http-response'> };

type Connection = Omit<MessageOrigin, 'from'>;

/** A request or a notification, with the response that a request had. */
export interface Sent extends Connection {
  seq: number;
  ms: number;
  method: string;
  params: JsonObject;
  /** The line or body that it came in. */
  text: string;
  /** Undefined for a notification. */
  id: string | undefined;
  /** On HTTP, the exchange that it came in. */
  http?: RecordedExchange | undefined;
  response?: { seq: number; ms: number; result: JsonObject | undefined; error: JsonObject | undefined };
}

export interface ViewOptions {
  /** Also reads what is not quite JSON-RPC. The fixture refuses that, but someone else's server or client may not. */
  lenient?: boolean;
  /** Pairs a response only with a request on its own connection. */
  sameConnectionOnly?: boolean;
}

function decodeLeniently(text: string): Message[] {
  const objects = [parseBounded(text)].flat().filter(isObject);
  return objects.flatMap(({ id, method, params, result, error }): Message | [] => {
    if (method === undefined) return { type: 'response', id: id as Id, result, error };
    if (typeof method !== 'string') return [];
    if (id === undefined) return { type: 'notification', method, params: asObject(params) };
    return { type: 'request', id: id as Id, method, params: asObject(params) };
  });
}

function connectionKey({ server, connection }: Connection): string {
  return `${connection} ${server ?? ''}`;
}

/** A recording, read once: each request with its response and its HTTP exchange, and the turns of the model. */
export class RecordingView {
  readonly fromClient: Sent[] = [];
  readonly fromServer: Sent[] = [];
  readonly exchanges: RecordedExchange[];
  /** The model requests that are part of the main conversation. */
  readonly turns: Turn[];
  readonly exit: EventOf<'client-exit'> | undefined;
  readonly #exchanges = new Map<string, RecordedExchange>();
  readonly #requests = new Map<string | undefined, Sent[]>();

  constructor(
    readonly events: Event[],
    { lenient, sameConnectionOnly }: ViewOptions = {},
  ) {
    this.turns = turnsIn(events);
    [this.exit] = this.of('client-exit');
    for (const request of this.of('http-request'))
      if (!request.foreign) this.#exchanges.set(connectionKey(request), { ...request });
    for (const response of this.of('http-response')) {
      const exchange = this.exchangeOf(response);
      if (exchange) exchange.response = response;
    }
    this.exchanges = [...this.#exchanges.values()];
    const open = new OpenRequests<Sent>(sameConnectionOnly);
    for (const event of this.of('message')) {
      const isUtf8 = event.base64 === undefined;
      if (!isUtf8 && !lenient) continue;
      const messages = lenient ? decodeLeniently(event.text) : decode(event.text).messages;
      for (const message of messages) this.#add(event, message, open);
    }
  }

  get finished(): boolean {
    return this.exit?.outcome === 'finished';
  }

  of<Kind extends Event['kind']>(kind: Kind): EventOf<Kind>[] {
    return eventsOf(this.events, kind);
  }

  /** The HTTP exchange that an event is part of. */
  exchangeOf(event: Connection): RecordedExchange | undefined {
    return this.#exchanges.get(connectionKey(event));
  }

  /** The client's requests, or those of one method. */
  requests(method?: string): Sent[] {
    const found =
      this.#requests.get(method) ??
      this.fromClient.filter((sent) => sent.id !== undefined && (method ?? sent.method) === sent.method);
    this.#requests.set(method, found);
    return found;
  }

  /** The client's calls of one tool. */
  calls(tool: string): Sent[] {
    return this.requests('tools/call').filter(({ params }) => params.name === tool);
  }

  #add(event: EventOf<'message'> & MessageOrigin, message: Message, open: OpenRequests<Sent>): void {
    const { seq, ms, server, connection, from, text } = event;
    if (message.type === 'invalid') return;
    if (message.type === 'response') {
      const request = open.take(event, message.id);
      const [result, error] = [message.result, message.error].map((each) => (each ? asObject(each) : undefined));
      if (request) request.response = { seq, ms, result, error };
      return;
    }
    const { method, params } = message;
    const id = message.type === 'request' ? idKey(message.id) : undefined;
    const sent: Sent = { seq, ms, server, connection, method, params, text, id, http: this.exchangeOf(event) };
    (from === 'client' ? this.fromClient : this.fromServer).push(sent);
    if (message.type === 'request') open.add(event, message.id, sent);
  }
}
