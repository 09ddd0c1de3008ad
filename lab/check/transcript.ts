// One client's recording, sorted for the questions that a check asks of it.
import { asArray, asObject, asString, dig, isObject, type JsonObject } from '../../fixture-server/protocol/json.ts';
import { idKey } from '../../fixture-server/protocol/jsonrpc.ts';
import { META } from '../../fixture-server/protocol/revisions.ts';
import { isTool } from '../connect/tool.ts';
import { type Turn, turnsIn } from '../judge/evidence.ts';
import { parseBounded } from '../recording/bounded.ts';
import { type Event, type EventOf, eventsOf } from '../recording/events.ts';
import type { CheckEvent } from './call-filter.ts';

/** A request of the client's, with the server's answer if one came. */
export interface ClientRequest {
  method: string;
  params: JsonObject;
  sentSeq: number;
  /** Of the answer; or else of the request. */
  seq: number;
  result?: unknown;
  error?: unknown;
}

export interface Transcript {
  events: CheckEvent[];
  requests: ClientRequest[];
  /** The pages of tools that the client was given, and the names on them. */
  lists: ClientRequest[];
  listed: Set<string>;
  turns: Turn[];
  replies: EventOf<'model-reply'>[];
  protocolVersion: string | undefined;
  /** Why the absence of something proves nothing: the lab failed, or the client did not finish. */
  doubt: string | undefined;
}

function requestsIn(events: Event[], byConnection: boolean): ClientRequest[] {
  const requests: ClientRequest[] = [];
  const open = new Map<string, ClientRequest>();
  for (const { from, text, seq, connection } of eventsOf(events, 'message')) {
    for (const { id, method, params, result, error } of [parseBounded(text)].flat().filter(isObject)) {
      const key = `${byConnection && connection} ${idKey(id)}`;
      if (from === 'client' && typeof method === 'string' && id !== undefined) {
        requests.push({ method, params: asObject(params), sentSeq: seq, seq });
        open.set(key, requests.at(-1) as ClientRequest);
      } else if (from === 'server' && method === undefined) {
        Object.assign(open.get(key) ?? {}, { seq, result, error: error ?? undefined });
        open.delete(key);
      }
    }
  }
  return requests;
}

export function transcriptOf(events: CheckEvent[]): Transcript {
  const own = events.filter((event) => event.kind !== 'note');
  const requests = requestsIn(own, eventsOf(own, 'http-request').length === 0);
  const answered = requests.filter(({ result }) => result !== undefined);
  const lists = answered.filter(({ method }) => method === 'tools/list');
  const versions = answered.map(({ method, params, result }) =>
    method === 'initialize'
      ? dig(result, 'protocolVersion')
      : method === 'server/discover'
        ? undefined
        : dig(params, '_meta', META.version),
  );
  const [exit] = eventsOf(own, 'client-exit');
  return {
    events,
    requests,
    lists,
    listed: new Set(
      lists.flatMap(({ result }) => asArray(dig(result, 'tools')).filter(isTool)).map(({ name }) => name),
    ),
    turns: turnsIn(own),
    replies: eventsOf(own, 'model-reply'),
    protocolVersion: asString(versions.findLast(Boolean)),
    doubt:
      eventsOf(own, 'fault')[0]?.detail ??
      (exit?.outcome === 'finished' ? undefined : (exit?.detail ?? 'The client did not finish.')),
  };
}

/** A call of the model's: the request that it led to, and the model's next turn. */
export interface ModelCallOutcome {
  request: ClientRequest | undefined;
  turn: Turn | undefined;
  until: number;
}

export function callIn({ replies, turns, requests }: Transcript, id: string): ModelCallOutcome | undefined {
  const reply = replies.find(({ calls }) => calls.some((call) => call.id === id));
  if (!reply) return undefined;
  const turn = turns.find(({ seq }) => seq > reply.seq);
  const until = turn?.seq ?? Infinity;
  const request = requests.findLast(
    ({ method, sentSeq }) => method === 'tools/call' && sentSeq > reply.seq && sentSeq < until,
  );
  return { request, turn, until };
}
