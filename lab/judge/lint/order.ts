// Rules on the order of messages, and on their ids.
import { decode } from '../../../fixture-server/protocol/jsonrpc.ts';
import type { Sent } from '../../recording/view.ts';
import { handshakeOf, opensConnection } from '../protocol.ts';
import type { View } from '../view.ts';
import { breaches, delivered, isStateless, type Rule } from './rule.ts';

/** The accepted handshake of a message's own server process. On HTTP, the latest. */
function ownHandshake(view: View, sent: Sent): Sent | undefined {
  const handshake = handshakeOf(view, sent);
  return sent.http || handshake?.connection === sent.connection ? handshake : undefined;
}

export const ORDER_RULES = {
  'handshake-order': {
    summary: '`initialize` is answered, and `notifications/initialized` sent, before any request but `ping`.',
    find(view) {
      const notices = view.fromClient.filter(({ method }) => method === 'notifications/initialized');
      return breaches(delivered(view), (sent) => {
        const closes = sent.method === 'notifications/initialized';
        if (
          (sent.id === undefined && !closes) ||
          opensConnection(sent) ||
          sent.method === 'ping' ||
          isStateless(view, sent)
        )
          return undefined;
        const answered = ownHandshake(view, sent)?.response?.seq ?? Number.POSITIVE_INFINITY;
        if (view.requests('initialize').length === 0) return `${sent.method} came with neither a handshake nor _meta.`;
        if (sent.seq < answered) return `${sent.method} came before initialize was answered.`;
        if (notices.length === 0) return `${sent.method} came, and notifications/initialized never did.`;
        const closed = notices.some(({ seq }) => seq > answered && seq <= sent.seq);
        return !closed && `${sent.method} came before notifications/initialized.`;
      });
    },
  },
  'request-id': {
    summary:
      'An id is a string or an integer. It is not used again in a session, or in 2026-07-28 while it is unanswered.',
    find(view) {
      const latest = new Map<string, Sent>();
      return breaches(delivered(view), (sent) => {
        if (sent.id === undefined) return undefined;
        if (/^#.*\./.test(sent.id)) return `${sent.method} has a fraction for its id.`;
        const stateless = isStateless(view, sent);
        const key = `${stateless ? (sent.http ? 'http' : sent.connection) : `after ${ownHandshake(view, sent)?.seq}`} ${sent.id}`;
        const earlier = latest.get(key);
        // A request that the transport refused may be sent again as it was.
        if ((sent.http?.response?.status ?? 0) < 400) latest.set(key, sent);
        const free =
          !earlier ||
          sent.method === 'initialize' ||
          (stateless && (earlier.response?.seq ?? Number.POSITIVE_INFINITY) < sent.seq);
        return !free && `${sent.method} has the id of an earlier ${earlier.method}.`;
      });
    },
  },
  'stray-response': {
    summary: 'The client answers only requests that the server made.',
    find(view) {
      const answers = new Set(view.fromServer.map(({ response }) => response?.seq));
      return breaches(view.of('message'), ({ from, seq, text }) => {
        const responds =
          from === 'client' && decode(text).messages.some((each) => each.type === 'response' && each.id !== null);
        return responds && !answers.has(seq) && 'A response to no request.';
      });
    },
  },
} satisfies Record<string, Rule>;
