// One case's part of a recording that spans several.
import { SESSION_HEADER } from '../../fixture-server/transports/http/headers.ts';
import { handshakeOf, opensConnection } from '../judge/protocol.ts';
import { View } from '../judge/view.ts';
import type { Event } from '../recording/events.ts';
import type { Sent } from '../recording/view.ts';
import { groupBy } from '../util/collections.ts';

export interface Window {
  /** How many events there were when the case was opened. */
  after: number;
  nonce: string;
  /** The nonces of all the sitting's other attempts. */
  others: string[];
}

export function viewOf(traffic: Event[]): View {
  return new View({ nonce: '', secret: null, traffic });
}

/** The latest answered request of each kind that says what the server has. */
function listings(earlier: Sent[]): Sent[] {
  const told = earlier.filter((sent) => sent.response && (opensConnection(sent) || sent.method.endsWith('/list')));
  return [...groupBy(told, ({ method }) => method).values()].flatMap((group) => group.slice(-1));
}

/** The `initialize` that a message follows, and the notification that completed it. */
function introduction(view: View, sent: Pick<Sent, 'http'> | Sent): Sent[] {
  const sessionOf = ({ http }: Pick<Sent, 'http'>): string | undefined =>
    http?.response?.headers[SESSION_HEADER] ?? http?.headers[SESSION_HEADER];
  const session = sessionOf(sent);
  const opening = sent.http
    ? view.requests('initialize').find((each) => session !== undefined && sessionOf(each) === session)
    : handshakeOf(view, sent as Sent);
  if (!opening) return [];
  const together = (each: Sent): boolean =>
    each.http ? sessionOf(each) === session : each.connection === opening.connection;
  const completed = view.fromClient.find(
    (each) => each.method === 'notifications/initialized' && each.seq > opening.seq && together(each),
  );
  return completed ? [opening, completed] : [opening];
}

/**
 * What came while the case was open, but for requests with another case's nonce and answers to earlier requests. From
 * before, the requests with its own nonce, the latest listings, and the handshakes on which any of these rest.
 */
export function sliceOf(events: Event[], { after, nonce, others }: Window): Event[] {
  const view = viewOf(events);
  const isOwn = ({ text }: Sent): boolean => text.includes(nonce);
  const isLate = (sent: Sent): boolean => !isOwn(sent) && others.some((other) => sent.text.includes(other));
  const earlier = view.fromClient.filter(({ seq }) => seq <= after);
  const during = view.fromClient.filter((sent) => sent.seq > after && !isLate(sent));
  const wanted = [...during, ...earlier.filter(isOwn), ...listings(earlier)];
  const streams = [...view.exchanges.values()].filter(({ seq }) => seq > after).map((http) => ({ http }));
  const kept = new Set([...wanted, ...[...wanted, ...streams].flatMap((sent) => introduction(view, sent))]);

  const decided = new Map<number, boolean>();
  const exchanges = new Map<number, boolean>(streams.map(({ http }) => [http.connection, true]));
  for (const sent of [...view.fromClient.filter((each) => !kept.has(each)), ...kept]) {
    if (sent.http) exchanges.set(sent.connection, kept.has(sent));
    for (const seq of [sent.seq, sent.response?.seq ?? 0]) decided.set(seq, kept.has(sent));
  }
  const processes = new Set([...kept].map(({ connection }) => connection));
  return events.filter((event) => {
    if ('connection' in event && view.exchangeOf(event)) return exchanges.get(event.connection) ?? false;
    if (event.kind === 'server-start' && processes.has(event.connection)) return true;
    return decided.get(event.seq) ?? event.seq > after;
  });
}
