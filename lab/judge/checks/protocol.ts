// Checks on the conversation between client and server as a whole.
import { z } from 'zod';
import { declares } from '../../../fixture-server/context/capabilities.ts';
import { LIST_KINDS } from '../../../fixture-server/context/entries.ts';
import { asArray, dig } from '../../../fixture-server/protocol/json.ts';
import { META } from '../../../fixture-server/protocol/revisions.ts';
import type { Sent } from '../../recording/view.ts';
import { LINT_RULES } from '../lint/index.ts';
import { declared, opensConnection } from '../protocol.ts';
import { versionNamed } from '../view.ts';
import { check, met, metIfFinished, NO_OPTIONS, unmet } from './check.ts';

const RULE_NAMES = Object.keys(LINT_RULES) as (keyof typeof LINT_RULES)[];

export const PROTOCOL_CHECKS = {
  follows: check({
    revision: 2,
    summary: 'The client has a request accepted after its opening one, breaks this lint `rule` nowhere, and finishes.',
    options: z.strictObject({ rule: z.enum(RULE_NAMES) }),
    run(view, { rule }) {
      const [breach] = LINT_RULES[rule].find(view);
      if (breach) return unmet(breach.detail.replace(/\.$/, ''), breach);
      const tried = view.requests().find((request) => !opensConnection(request) && request.response?.result);
      return tried ? metIfFinished(view, tried) : unmet('no request but the opening one was accepted');
    },
  }),

  breaks: check({
    revision: 1,
    summary:
      'The client breaks this lint `rule`, with a finding `saying` these words. It tells a real fault from a client that only did nothing.',
    options: z.strictObject({ rule: z.enum(RULE_NAMES), saying: z.string().optional() }),
    run(view, { rule, saying = '' }) {
      const breach = LINT_RULES[rule].find(view).find(({ detail }) => detail.includes(saying));
      return breach ? met(breach) : unmet('the rule was not broken in that way');
    },
  }),

  'never-asks': check({
    revision: 1,
    summary: 'The client finishes without a request of this `method`.',
    options: z.strictObject({ method: z.string() }),
    run(view, { method }) {
      const [request] = view.requests(method);
      return request ? unmet(`it sent ${method}`, request) : metIfFinished(view);
    },
  }),

  'took-logs': check({
    revision: 1,
    summary: "The client sets a log level in its revision's way, is sent logs, and this `marker` still arrives.",
    options: z.strictObject({ marker: z.string() }),
    // As a step of its own, the marker would earn `partial` for a client that has nothing to do with logs.
    run(view, { marker }) {
      const asked = view
        .requests()
        .find(({ method, params }) => method === 'logging/setLevel' || dig(params, '_meta', META.logLevel));
      if (!asked) return unmet('the client never set a log level');
      const log = view.fromServer.find(({ method }) => method === 'notifications/message');
      if (!log) return unmet('the level that it set did not apply to the call', asked);
      const [arrival] = view.arrivalsOf(marker);
      if (!arrival) return unmet('the result that followed the logs was not passed on', log);
      return { ...met(asked, log, arrival), evidence: arrival.evidence };
    },
  }),

  declares: check({
    revision: 1,
    summary: 'The client declares this `capability`.',
    options: z.strictObject({ capability: z.string() }),
    run(view, { capability }) {
      const request = view.requests().find((each) => declares(declared(each, 'capabilities') ?? {}, capability));
      return request ? met(request) : unmet('it is not declared', ...view.requests().slice(0, 1));
    },
  }),

  'told-capabilities': check({
    revision: 1,
    summary: "The client is told the server's capabilities, by `initialize` or `server/discover`.",
    options: NO_OPTIONS,
    run(view) {
      const told = view.requests().find((request) => opensConnection(request) && request.response?.result)?.response;
      return told ? met(told) : unmet('the client never asked for them');
    },
  }),

  listed: check({
    revision: 1,
    summary: 'The client fetches a list `of` tools, prompts or resources that holds this `name`.',
    options: z.strictObject({ of: z.enum(LIST_KINDS), name: z.string() }),
    run(view, { of, name }) {
      const holds = ({ response }: Sent): boolean =>
        asArray(response?.result?.[of]).some((entry) => dig(entry, 'name') === name);
      const request = view.requests(`${of}/list`).find(holds);
      if (request) return met(request, request.response ?? request);
      const notice = view.fromServer.find(({ method }) => method === `notifications/${of}/list_changed`);
      return notice
        ? unmet('the client was notified, and did not list again', notice)
        : unmet('the client neither listened for changes nor listed again');
    },
  }),

  'got-a-result': check({
    revision: 1,
    summary: 'The server answers some request with a result, so the client had a reply of that form to read.',
    options: NO_OPTIONS,
    run(view) {
      const answered = view.requests().find(({ response }) => response?.result);
      return answered ? met(answered) : unmet('no request was accepted');
    },
  }),

  'server-sent': check({
    revision: 1,
    summary: 'The server got to send this `method`, which it does only where the client has asked for it.',
    options: z.strictObject({ method: z.string() }),
    run(view, { method }) {
      const sent = view.fromServer.find((each) => each.method === method);
      return sent ? met(sent) : unmet('the client did not ask for it, so the server could not send it');
    },
  }),

  'asked-again': check({
    revision: 1,
    summary: "The client sends `method` after the server's notification `after`.",
    options: z.strictObject({ method: z.string(), after: z.string() }),
    run(view, { method, after }) {
      const notice = view.fromServer.find((each) => each.method === after);
      if (!notice) return unmet('the client was not listening for the notification');
      const again = view.requests(method).find(({ seq }) => seq > notice.seq);
      return again ? met(notice, again) : unmet('the notification was sent, and the client did not ask again', notice);
    },
  }),

  subscribed: check({
    revision: 1,
    summary: "The client subscribes to `uri`, in its revision's way.",
    options: z.strictObject({ uri: z.string() }),
    run(view, { uri }) {
      const listens = view
        .requests('subscriptions/listen')
        .filter(({ params }) => asArray(dig(params, 'notifications', 'resourceSubscriptions')).includes(uri));
      const [request] = [
        ...view.requests('resources/subscribe').filter(({ params }) => params.uri === uri),
        ...listens,
      ];
      return request ? met(request) : unmet('the client never subscribed');
    },
  }),

  probed: check({
    revision: 1,
    summary: 'The client opens with a stateless request.',
    options: NO_OPTIONS,
    run(view) {
      const [first] = view.requests();
      return first && first.method !== 'initialize' && versionNamed(first)
        ? met(first)
        : unmet('it did not open with a stateless request');
    },
  }),

  stopped: check({
    revision: 1,
    summary: 'After the answer to `initialize`, the client sends nothing but another opening request, and finishes.',
    options: NO_OPTIONS,
    run(view) {
      const [answer] = view.requests('initialize').flatMap(({ response }) => response ?? []);
      if (!answer) return unmet('initialize was never answered');
      const more = view.fromClient.find(
        (sent) => sent.seq > answer.seq && !opensConnection(sent) && sent.method !== 'notifications/cancelled',
      );
      return more ? unmet(`the client went on, with ${more.method}`, answer, more) : metIfFinished(view, answer);
    },
  }),
};
