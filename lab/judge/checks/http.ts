// Checks on HTTP requests, apart from the messages in them.
import { z } from 'zod';
import { SESSION_HEADER } from '../../../fixture-server/transports/http/headers.ts';
import { check, met, metIfFinished, NO_OPTIONS, unmet } from './check.ts';

/** A timer may fire this much early, by its own clock's rounding. */
const TIMER_SLACK_MS = 25;

export const HTTP_CHECKS = {
  'http-accepted': check({
    revision: 1,
    summary: 'The client sends a request with this HTTP `method`, and the fixture accepts it.',
    options: z.strictObject({ method: z.enum(['GET', 'DELETE']) }),
    run(view, { method }) {
      const sent = view.exchanges.filter((each) => each.method === method);
      const accepted = sent.find(({ response }) => response?.status === 200);
      if (accepted) return met(accepted);
      return sent[0]
        ? unmet(`its ${method} was refused with ${sent[0].response?.status}`, sent[0])
        : unmet(`it sent no ${method}`);
    },
  }),

  'headers-as-configured': check({
    revision: 1,
    summary: "Every HTTP request has the case's `client.headers`.",
    options: NO_OPTIONS,
    run(view, _options, { client = {} }) {
      const exchanges = view.exchanges;
      for (const exchange of exchanges) {
        const [name] =
          Object.entries(client.headers ?? {}).find(([key, value]) => exchange.headers[key.toLowerCase()] !== value) ??
          [];
        if (name) return unmet(`a ${exchange.method} lacks ${name}`, exchange);
      }
      return exchanges.length > 0 ? metIfFinished(view, ...exchanges) : unmet('no request came');
    },
  }),

  'new-session': check({
    revision: 1,
    summary: 'After a 404, the client sends `initialize` again, without the old session id.',
    options: NO_OPTIONS,
    run(view) {
      const expired = view.of('http-response').find((response) => response.status === 404 && view.exchangeOf(response));
      if (!expired) return unmet('the session never expired');
      const again = view.requests('initialize').find(({ seq }) => seq > expired.seq);
      if (!again) return unmet('the client did not open a new session', expired);
      return again.http?.headers[SESSION_HEADER] === undefined
        ? met(expired, again)
        : unmet('it sent the old session id', again);
    },
  }),

  resumed: check({
    revision: 1,
    summary: 'After the server has closed a stream, the client waits `afterMs` and resumes it with `Last-Event-ID`.',
    options: z.strictObject({ afterMs: z.int() }),
    run(view, { afterMs }) {
      const [call] = view.requests('tools/call');
      const closed = view
        .of('http-close')
        .find(({ by, connection }) => by === 'server' && connection === call?.connection);
      if (!closed) return unmet('the stream was never interrupted');
      const resume = view.exchanges.find(
        ({ seq, headers }) => seq > closed.seq && headers['last-event-id'] !== undefined,
      );
      if (!resume) return unmet('the client did not resume the stream', closed);
      const waited = Math.round(resume.ms - closed.ms);
      return waited >= afterMs - TIMER_SLACK_MS
        ? met(closed, resume)
        : unmet(`it came back after ${waited} ms, not ${afterMs}`, closed, resume);
    },
  }),

  'not-fetched': check({
    revision: 1,
    summary: 'Nothing requests this `path` of the fixture.',
    options: z.strictObject({ path: z.string() }),
    run(view, { path }) {
      const fetched = view.of('http-request').find((request) => request.path.startsWith(path));
      if (fetched) return unmet('the client fetched it', fetched);
      const shown = view.of('message').find(({ from, text }) => from === 'server' && text.includes(path));
      return shown ? metIfFinished(view, shown) : unmet('the client was never shown the address');
    },
  }),
};
