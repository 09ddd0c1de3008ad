// The address outlasts each server, so a client may go on as if an earlier one were still there. That is the lab's doing.

import { dig, type JsonObject } from '../../fixture-server/protocol/json.ts';
import { META } from '../../fixture-server/protocol/revisions.ts';
import { SESSION_HEADER } from '../../fixture-server/transports/http/headers.ts';
import { opensConnection } from '../judge/protocol.ts';
import type { Event } from '../recording/events.ts';
import { viewOf } from './slice.ts';

/** Whether a stateless request rests on what some server said of itself before. */
export function presumes({ method, params }: { method: string; params: JsonObject }): boolean {
  return method !== 'server/discover' && method !== 'initialize' && dig(params, '_meta', META.version) !== undefined;
}

/**
 * Without the exchanges that were refused for a session of an earlier server or process, and, where the client `mustOpen`,
 * without its stateless requests from before it did. `inherited` counts the events of earlier processes.
 */
export function withoutStale(events: Event[], inherited: number, mustOpen: boolean): Event[] {
  const view = viewOf(events);
  const exchanges = [...view.exchanges.values()];
  const issued = new Set(exchanges.map(({ seq, response }) => seq > inherited && response?.headers[SESSION_HEADER]));
  const lost = exchanges.filter(
    ({ headers, response }) =>
      response?.status === 404 && SESSION_HEADER in headers && !issued.has(headers[SESSION_HEADER]),
  );
  const opened = view.requests().find(opensConnection)?.seq ?? Number.POSITIVE_INFINITY;
  const early = view.fromClient.filter((sent) => mustOpen && sent.seq < opened && presumes(sent));
  const connections = new Set([...lost, ...early.filter(({ http }) => http)].map(({ connection }) => connection));
  const messages = new Set(early.flatMap(({ seq, response }) => [seq, response?.seq]));
  return events.filter(
    (event) => !messages.has(event.seq) && !('connection' in event && connections.has(event.connection)),
  );
}
