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
  /** The nonces of all the session's other attempts. */
  others: string[];
}

export function viewOf(traffic: Event[]): View {
  return new View({ nonce: '', secret: null, traffic });
}

/** The latest answered request of each kind that says what the server has. */
function latestListings(earlier: Sent[]): Sent[] {
  const told = earlier.filter((sent) => sent.response && (opensConnection(sent) || sent.method.endsWith('/list')));
  return [...groupBy(told, ({ method }) => method).values()].flatMap((group) => group.slice(-1));
}

function sessionIdOf(http: Sent['http']): string | undefined {
  return http?.response?.headers[SESSION_HEADER] ?? http?.headers[SESSION_HEADER];
}

/** An `initialize`, with the notification that completed it if one came. */
function wholeHandshake(view: View, opening: Sent | undefined): Sent[] {
  if (!opening) return [];
  const isSameSession = (each: Sent): boolean =>
    each.http ? sessionIdOf(each.http) === sessionIdOf(opening.http) : each.connection === opening.connection;
  const completed = view.fromClient.find(
    (each) => each.method === 'notifications/initialized' && each.seq > opening.seq && isSameSession(each),
  );
  return completed ? [opening, completed] : [opening];
}

/** The `initialize` that began the session to which an HTTP exchange belongs. */
function openingOfExchange(view: View, http: Sent['http']): Sent | undefined {
  const id = sessionIdOf(http);
  return id === undefined ? undefined : view.requests('initialize').find((each) => sessionIdOf(each.http) === id);
}

/**
 * The client's messages that belong to a case: those that came while it was open, but for any with another case's nonce.
 * From before, those with its own nonce, the latest listings, and the handshakes on which any of these rest.
 */
function messagesOfCase(view: View, { after, nonce, others }: Window): Set<Sent> {
  const isOwn = ({ text }: Sent): boolean => text.includes(nonce);
  const isAnothers = (sent: Sent): boolean => !isOwn(sent) && others.some((other) => sent.text.includes(other));
  const earlier = view.fromClient.filter(({ seq }) => seq <= after);
  const during = view.fromClient.filter((sent) => sent.seq > after && !isAnothers(sent));
  const wanted = [...during, ...earlier.filter(isOwn), ...latestListings(earlier)];
  // An exchange that carries no message, such as a stream, rests on a handshake too.
  const exchangesDuring = [...view.exchanges.values()].filter(({ seq }) => seq > after);
  const openings = [
    ...wanted.map((sent) => (sent.http ? openingOfExchange(view, sent.http) : handshakeOf(view, sent))),
    ...exchangesDuring.map((http) => openingOfExchange(view, http)),
  ];
  return new Set([...wanted, ...openings.flatMap((opening) => wholeHandshake(view, opening))]);
}

/** The case's messages, with their answers and exchanges, and whatever else came while it was open. */
export function sliceOf(events: Event[], window: Window): Event[] {
  const view = viewOf(events);
  const kept = messagesOfCase(view, window);
  const dropped = view.fromClient.filter((sent) => !kept.has(sent));
  const placesOf = (messages: Sent[]): Set<number | undefined> =>
    new Set(messages.flatMap(({ seq, response }) => [seq, response?.seq]));
  const keptPlaces = placesOf([...kept]);
  const droppedPlaces = placesOf(dropped);
  const keptConnections = new Set([...kept].map(({ connection }) => connection));
  const droppedConnections = new Set(dropped.map(({ connection }) => connection));

  return events.filter((event) => {
    // An HTTP exchange is kept whole or not at all.
    const exchange = 'connection' in event && view.exchangeOf(event);
    if (exchange) {
      if (keptConnections.has(exchange.connection)) return true;
      return exchange.seq > window.after && !droppedConnections.has(exchange.connection);
    }
    if (event.kind === 'server-start' && keptConnections.has(event.connection)) return true;
    if (keptPlaces.has(event.seq)) return true;
    return event.seq > window.after && !droppedPlaces.has(event.seq);
  });
}
