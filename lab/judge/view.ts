import { asObject, asString, dig, type JsonObject, mapStrings } from '../../fixture-server/json.ts';
import { decode, idKey, type Message } from '../../fixture-server/jsonrpc.ts';
import { META } from '../../fixture-server/revisions.ts';
import { type Keys, marker } from '../cases/markers.ts';
import { type Event, type EventOf, eventsOf } from '../recording/events.ts';
import { expand } from '../recording/filler.ts';
import { type Arrival, arrivalsIn, type Turn, turnsIn } from './evidence.ts';

/** All that the judge is given of a test. The secret is null where the lab crashed and lost it. */
export interface Recording {
  nonce: string;
  secret: string | null;
  traffic: Event[];
}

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
  response?: { seq: number; ms: number; result: JsonObject | undefined; error: JsonObject | undefined };
}

/** A recording, read once for all the questions that steps ask of it. */
export class View {
  readonly keys: Keys;
  readonly events: Event[];
  readonly fromClient: Sent[] = [];
  readonly fromServer: Sent[] = [];
  /** The model requests that are part of the main conversation. */
  readonly turns: Turn[];
  readonly arrivals: Arrival[];
  readonly exit: EventOf<'client-exit'> | undefined;

  constructor({ nonce, secret, traffic }: Recording) {
    this.keys = { nonce, secret: secret ?? '' };
    this.events = mapStrings(traffic, expand);
    this.turns = turnsIn(this.events);
    this.arrivals = arrivalsIn(this.events, this.turns);
    [this.exit] = this.of('client-exit');
    const unanswered = new Map<string, Sent[]>();
    for (const event of this.of('message')) {
      if (event.base64 !== undefined) continue;
      for (const message of decode(event.text).messages) this.#take(event, message, unanswered);
    }
  }

  get finished(): boolean {
    return this.exit?.outcome === 'finished';
  }

  of<Kind extends Event['kind']>(kind: Kind): EventOf<Kind>[] {
    return eventsOf(this.events, kind);
  }

  /** The client's requests, or those of one method. */
  requests(method?: string): Sent[] {
    return this.fromClient.filter((sent) => sent.id !== undefined && (method === undefined || sent.method === method));
  }

  marker(label: string): string {
    return marker(this.keys, label);
  }

  /** The first message in which the server sent this text. */
  served(text: string): EventOf<'message'> | undefined {
    return this.of('message').find((event) => event.from === 'server' && event.text.includes(text));
  }

  /** Where this text arrived, after the server had sent it. */
  arrivalsOf(text: string): Arrival[] {
    const sent = this.served(text);
    return sent ? this.arrivals.filter((arrival) => arrival.seq > sent.seq && arrival.text.includes(text)) : [];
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
    const sent: Sent = { seq, ms, connection, method: message.method, params: message.params, text, id };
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
