import { asObject, asString, dig, type JsonObject, mapStrings } from '../../fixture-server/protocol/json.ts';
import { decode, idKey, type Message } from '../../fixture-server/protocol/jsonrpc.ts';
import { META } from '../../fixture-server/protocol/revisions.ts';
import { expand } from '../cases/filler.ts';
import { type Keys, marker } from '../cases/markers.ts';
import { MEDIA } from '../cases/media.ts';
import { type Event, type EventOf, eventsOf } from '../recording/events.ts';
import { type Arrival, arrivalsIn, type Turn, turnsIn } from './evidence.ts';

/** All that the judge is given of a test. The secret is null where the lab crashed and lost it. */
export interface Recording {
  nonce: string;
  secret: string | null;
  traffic: Event[];
}

/** An HTTP request that reached this test's endpoint, with the head of its response. */
export type RecordedExchange = EventOf<'http-request'> & { response?: EventOf<'http-response'> };

/** A request or a notification, with the response that a request had. */
export interface Sent {
  seq: number;
  ms: number;
  connection: number;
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

/** A recording, read once for all the questions that steps ask of it. */
export class View {
  readonly keys: Keys;
  readonly events: Event[];
  readonly fromClient: Sent[] = [];
  readonly fromServer: Sent[] = [];
  /** By connection. */
  readonly exchanges = new Map<number, RecordedExchange>();
  /** The model requests that are part of the main conversation. */
  readonly turns: Turn[];
  readonly arrivals: Arrival[];
  readonly exit: EventOf<'client-exit'> | undefined;
  /** Whether the fixture served any request statelessly. */
  readonly stateless: boolean;
  readonly #requests = new Map<string | undefined, Sent[]>();

  constructor({ nonce, secret, traffic }: Recording) {
    this.keys = { nonce, secret: secret ?? '' };
    this.events = mapStrings(traffic, expand);
    this.turns = turnsIn(this.events);
    this.arrivals = arrivalsIn(this.events, this.turns);
    [this.exit] = this.of('client-exit');
    for (const request of this.of('http-request'))
      if (!request.foreign) this.exchanges.set(request.connection, { ...request });
    for (const response of this.of('http-response')) {
      const exchange = this.exchanges.get(response.connection);
      if (exchange) exchange.response = response;
    }
    const unanswered = new Map<string, Sent[]>();
    for (const event of this.of('message')) {
      if (event.base64 !== undefined) continue;
      for (const message of decode(event.text).messages) this.#take(event, message, unanswered);
    }
    this.stateless = this.requests().some(({ response }) => response?.result?.resultType !== undefined);
  }

  get connected(): boolean {
    return this.requests().length > 0 || this.exchanges.size > 0 || this.of('oauth-request').length > 0;
  }

  /** Set where a person worked the client. */
  get operated(): EventOf<'client-start'>['operated'] {
    return this.of('client-start')[0]?.operated;
  }

  get finished(): boolean {
    return this.exit?.outcome === 'finished';
  }

  of<Kind extends Event['kind']>(kind: Kind): EventOf<Kind>[] {
    return eventsOf(this.events, kind);
  }

  /** The client's requests, or those of one method. */
  requests(method?: string): Sent[] {
    const found =
      this.#requests.get(method) ??
      this.fromClient.filter((sent) => sent.id !== undefined && (method ?? sent.method) === sent.method);
    this.#requests.set(method, found);
    return found;
  }

  marker(label: string): string {
    return marker(this.keys, label);
  }

  /** The first message in which the server sent a marker, and the form that it had there: bare, or as media. */
  served(label: string): (EventOf<'message'> & { form: string }) | undefined {
    const bare = this.marker(label);
    for (const form of [bare, ...Object.values(MEDIA).map((medium) => medium(bare))]) {
      const event = this.of('message').find(({ from, text }) => from === 'server' && text.includes(form));
      if (event) return { ...event, form };
    }
    return undefined;
  }

  /** Where a marker arrived, after the server had sent it. */
  arrivalsOf(label: string): Arrival[] {
    const sent = this.served(label);
    return sent ? this.arrivals.filter(({ seq, text }) => seq > sent.seq && text.includes(sent.form)) : [];
  }

  /** The client's calls of one tool. */
  calls(tool: string): Sent[] {
    return this.requests('tools/call').filter(({ params }) => params.name === tool);
  }

  #take({ seq, ms, connection, from, text }: EventOf<'message'>, message: Message, open: Map<string, Sent[]>): void {
    if (message.type === 'invalid') return;
    if (message.type === 'response') {
      const candidates = open.get(`${from === 'client' ? 'server' : 'client'} ${idKey(message.id)}`) ?? [];
      const [request] = candidates.splice(
        candidates.findLastIndex((sent) => sent.connection === connection),
        1,
      );
      const [result, error] = [message.result, message.error].map((each) => (each ? asObject(each) : undefined));
      if (request) request.response = { seq, ms, result, error };
      return;
    }
    const id = message.type === 'request' ? idKey(message.id) : undefined;
    const sent: Sent = {
      seq,
      ms,
      connection,
      method: message.method,
      params: message.params,
      text,
      id,
      http: this.exchanges.get(connection),
    };
    (from === 'client' ? this.fromClient : this.fromServer).push(sent);
    if (id === undefined) return;
    const key = `${from} ${id}`;
    if (!open.get(key)?.push(sent)) open.set(key, [sent]);
  }
}

/** The version that a request names: the offer in `initialize`, or the one in `_meta`. */
export function versionNamed({ method, params }: Sent): string | undefined {
  return asString(method === 'initialize' ? params.protocolVersion : dig(params, '_meta', META.version));
}
