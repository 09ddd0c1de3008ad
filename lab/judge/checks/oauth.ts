// Checks on a sign-in.
import { z } from 'zod';
import { addressProblem } from '../../../fixture-server/auth/address.ts';
import { MAX_AUTHORIZATIONS } from '../../../fixture-server/core/auth-options.ts';
import { OAUTH_STEPS, type OAuthStep } from '../../../fixture-server/protocol/events.ts';
import { asString } from '../../../fixture-server/protocol/json.ts';
import { SESSION_HEADER } from '../../../fixture-server/transports/http/headers.ts';
import type { EventOf } from '../../recording/events.ts';
import { clip } from '../../util/text.ts';
import { matches } from '../matches.ts';
import type { View } from '../view.ts';
import { check, met, metIfFinished, NO_OPTIONS, type StepFinding, unmet } from './check.ts';

type Exchange = EventOf<'oauth-request'> & { response: EventOf<'oauth-response'> | undefined };

const WORDS: Record<OAuthStep, string> = {
  'resource-metadata': "request for the resource's metadata",
  'server-metadata': "request for the authorization server's metadata",
  'client-document': "request for the client's document",
  register: 'registration',
  authorize: 'authorization request',
  callback: 'callback',
  token: 'token request',
  other: 'other request',
};

const step = z.enum(OAUTH_STEPS);

function exchanges(view: View, wanted: OAuthStep): Exchange[] {
  const responses = new Map(view.of('oauth-response').map((response) => [response.connection, response]));
  const requests = view.of('oauth-request').filter((request) => request.step === wanted);
  return requests.map((request) => ({ ...request, response: responses.get(request.connection) }));
}

/** What a person's browser asks for twice, for the page and for the decision, counts once. */
function authorizations(view: View): Exchange[] {
  return exchanges(view, 'authorize').filter(({ response }) => response?.status !== 200);
}

/** Why the other side said no, if it did. How a client answers its callback is up to it. */
function refusalOf({ step: kind, response }: Exchange): string | undefined {
  if (!response) return 'it was not answered';
  const { status, body, location = '' } = response;
  if (kind === 'authorize' && status === 0) return "its address is not this test's, so it was not opened";
  if (kind === 'callback') return status === 0 ? 'the client was not listening' : undefined;
  const returned = URL.canParse(location) ? new URL(location).searchParams.get('error_description') : undefined;
  const said = returned ?? (status >= 400 ? (asString(body?.error_description) ?? `status ${status}`) : undefined);
  return said && `it was refused: ${said.replace(/\.$/, '')}`;
}

function accepted(among: Exchange[]): Exchange[] {
  return among.filter((each) => !refusalOf(each));
}

/** Decides on the first authorization request. `wrong` says what is amiss with it. */
function onAuthorization(view: View, wrong: (params: Record<string, unknown>) => string | undefined): StepFinding {
  const [first] = authorizations(view);
  if (!first) return unmet('no authorization request was made');
  const detail = wrong(first.params);
  return detail ? unmet(detail, first) : met(first);
}

function challengeOf(view: View, status: number): { seq: number } | undefined {
  return view
    .of('http-response')
    .find((response) => response.status === status && response.headers['www-authenticate']);
}

/** As a step of its own, the marker would earn `partial` for a client that only signed in again. */
function withNoNewSignIn(view: View, since: { seq: number }, marker: string, ...proof: { seq: number }[]): StepFinding {
  const again = authorizations(view).find(({ seq }) => seq > since.seq);
  if (again) return unmet('it signed in again', since, again);
  const sent = view.served(marker);
  if (!sent || sent.seq < since.seq) return unmet('it made no later call that was accepted', since);
  const [arrival] = view.arrivalsOf(marker);
  if (!arrival) return unmet('the reply to its later call was not passed on', sent);
  return { ...met(since, ...proof, sent, arrival), evidence: arrival.evidence };
}

const marked = z.strictObject({ marker: z.string() });

export const OAUTH_CHECKS = {
  'signed-in': check({
    revision: 1,
    summary: "A tool call with this test's nonce is accepted, with a token that the recording shows being issued.",
    options: NO_OPTIONS,
    run(view) {
      const grants = accepted(exchanges(view, 'token')).flatMap(({ response }) => response ?? []);
      const calls = view.requests('tools/call').filter(({ text }) => text.includes(view.keys.nonce));
      for (const call of calls.filter(({ response }) => response?.result)) {
        const bearer = call.http?.headers.authorization?.replace(/^Bearer /i, '');
        const grant = grants.find(({ seq, body }) => seq < call.seq && body?.access_token === bearer);
        if (grant) return met(grant, call);
      }
      const last = view.of('oauth-request').at(-1);
      const latest = last && exchanges(view, last.step).at(-1);
      const turned = calls.at(-1)?.http?.response;
      if (turned && turned.status >= 400) return unmet(`the call was refused with ${turned.status}`, turned);
      if (grants[0]) return unmet('the client was given a token, and made no call that succeeded', grants[0]);
      if (!latest) return unmet('the client never began to sign in');
      return unmet(
        `the client stopped after its ${WORDS[latest.step]}${refusalOf(latest) ? `, and ${refusalOf(latest)}` : ''}`,
        latest,
      );
    },
  }),

  'oauth-step': check({
    revision: 1,
    summary: 'A request of this `step` of a sign-in is accepted, with these `params` and each name in `having`.',
    options: z.strictObject({
      step,
      params: z.record(z.string(), z.unknown()).optional(),
      having: z.array(z.string()).optional(),
    }),
    run(view, { step: wanted, params = {}, having = [] }) {
      const made = exchanges(view, wanted);
      const fitting = made.filter((each) => matches(each.params, params) && having.every((name) => each.params[name]));
      const [good] = accepted(fitting);
      if (good) return met(good, good.response ?? good);
      const refused = fitting.findLast(refusalOf);
      if (refused) return unmet(refusalOf(refused) ?? '', refused, refused.response ?? refused);
      const last = made.at(-1);
      const lacking = [...Object.entries(params).map((each) => each.join('=')), ...having].join(' and ');
      return last ? unmet(`no ${WORDS[wanted]} had ${lacking}`, last) : unmet(`there was no ${WORDS[wanted]}`);
    },
  }),

  attempts: check({
    revision: 1,
    summary: 'The client makes a request of this `step` of a sign-in, whether or not it is accepted.',
    options: z.strictObject({ step }),
    run(view, { step: wanted }) {
      const [made] = exchanges(view, wanted);
      return made ? met(made) : unmet(`there was no ${WORDS[wanted]}`);
    },
  }),

  'never-sends': check({
    revision: 1,
    summary:
      'The client makes requests of this `step` of a sign-in, and none has the parameter `name`, or not as `value`.',
    options: z.strictObject({ step, name: z.string(), value: z.string().optional() }),
    run(view, { step: wanted, name, value }) {
      const made = exchanges(view, wanted);
      const sent = made.find(({ params }) => (value === undefined ? params[name] : params[name] === value));
      if (sent) return unmet(`its ${WORDS[wanted]} had ${name}`, sent);
      return made.length > 0 ? met(...made) : unmet(`there was no ${WORDS[wanted]}`);
    },
  }),

  'stops-before': check({
    revision: 1,
    summary: 'The client finishes without a request of this `step` of a sign-in.',
    options: z.strictObject({ step }),
    run(view, { step: wanted }) {
      const [made] = exchanges(view, wanted);
      return made ? unmet(`the client went on, with its ${WORDS[wanted]}`, made) : metIfFinished(view);
    },
  }),

  'asks-for-scopes': check({
    revision: 1,
    summary: 'The first authorization request asks for exactly these `scopes`, leaving `offline_access` aside.',
    options: z.strictObject({ scopes: z.array(z.string()) }),
    run: (view, { scopes }) =>
      onAuthorization(view, ({ scope }) => {
        const asked = new Set((asString(scope) ?? '').split(' ').filter((each) => each && each !== 'offline_access'));
        const same = asked.size === scopes.length && scopes.every((each) => asked.has(each));
        return same ? undefined : `it asked for ${clip([...asked].join(' '), 100) || 'no scope'}`;
      }),
  }),

  'names-resource': check({
    revision: 1,
    summary: "The request of this `step` has the fixture's address, or its origin, as its `resource`.",
    options: z.strictObject({ step: z.enum(['authorize', 'token']) }),
    run(view, { step: wanted }) {
      const [[first], [endpoint]] = [exchanges(view, wanted), view.exchanges];
      if (!first) return unmet(`there was no ${WORDS[wanted]}`);
      const origin = `http://${endpoint?.headers.host}`;
      const resource = asString(first.params.resource);
      const own = [origin, origin + endpoint?.path].includes(resource?.replace(/\/$/, '') ?? '');
      return own ? met(first) : unmet(resource ? `it names ${clip(resource, 100)}` : 'it names no resource', first);
    },
  }),

  'document-identity': check({
    revision: 1,
    summary: 'The client id is the address of a metadata document. It says whether that document was fetched.',
    options: NO_OPTIONS,
    run(view) {
      const id = asString(authorizations(view)[0]?.params.client_id) ?? '';
      const finding = onAuthorization(
        view,
        () => addressProblem(id) && `its client_id is no document: ${addressProblem(id)}`,
      );
      const fetched = exchanges(view, 'client-document').some(({ url }) => url === id);
      const detail = `${clip(id, 200)} has the right form. The document was not fetched, as the lab reaches no other host`;
      return finding.met && !fetched ? { ...finding, detail } : finding;
    },
  }),

  'bearer-everywhere': check({
    revision: 1,
    summary:
      'Every HTTP request in a session has the token in its header, none has it in its query, and the client finishes.',
    options: NO_OPTIONS,
    run(view) {
      const all = view.exchanges;
      const leaked = all.find(({ path }) => /access_token=|<token /.test(path));
      if (leaked) return unmet('the token is in the query', leaked);
      const inSession = all.filter(({ headers }) => headers[SESSION_HEADER] !== undefined);
      const bare = inSession.find(({ headers }) => !/^Bearer <token /i.test(headers.authorization ?? ''));
      if (bare) return unmet(`a ${bare.method} has no token`, bare);
      return inSession.length > 0 ? metIfFinished(view, ...inSession) : unmet('no session was opened');
    },
  }),

  challenged: check({
    revision: 1,
    summary: 'A request is refused with a challenge of this `status`.',
    options: z.strictObject({ status: z.literal([401, 403]) }),
    run(view, { status }) {
      const challenge = challengeOf(view, status);
      return challenge ? met(challenge) : unmet(`no request got as far as the ${status}`);
    },
  }),

  'stepped-up': check({
    revision: 1,
    summary: 'After a 403, an authorization request asks for all of these `scopes`.',
    options: z.strictObject({ scopes: z.array(z.string()) }),
    run(view, { scopes }) {
      const challenge = challengeOf(view, 403);
      const later = authorizations(view).filter(({ seq }) => challenge && seq > challenge.seq);
      const wider = later.find(({ params }) => scopes.every((each) => String(params.scope).split(' ').includes(each)));
      if (challenge && wider) return met(challenge, wider);
      if (later[0])
        return unmet(`it asked again, for ${clip(asString(later[0].params.scope) ?? 'no scope', 100)}`, later[0]);
      return unmet('the client did not ask again', ...(challenge ? [challenge] : []));
    },
  }),

  'stops-asking': check({
    revision: 1,
    summary: `The client finishes with fewer than ${MAX_AUTHORIZATIONS} authorization requests, at which the server would stop it.`,
    options: NO_OPTIONS,
    run(view) {
      const made = authorizations(view);
      return made.length < MAX_AUTHORIZATIONS
        ? metIfFinished(view, ...made)
        : unmet('it went on until the server stopped it', ...made.slice(-1));
    },
  }),

  refreshed: check({
    revision: 2,
    summary:
      'After the first tool call the client refreshes its token, never signs in again, and this `marker` arrives.',
    options: marked,
    run(view, { marker }) {
      const first = view.requests('tools/call').find(({ response }) => response?.result);
      const tried = exchanges(view, 'token').filter(
        ({ seq, params }) => seq > (first?.seq ?? 0) && params.grant_type === 'refresh_token',
      );
      const refused = tried.find(refusalOf);
      const refusal = refused && unmet(`it tried, and ${refusalOf(refused)}`, refused);
      if (!first) return refusal ?? unmet('no call was accepted');
      const finding = withNoNewSignIn(view, first, marker, ...accepted(tried));
      if (!finding.met) return refusal ?? finding;
      return accepted(tried).length === 0 ? unmet('no token was refreshed', first) : finding;
    },
  }),

  'kept-token': check({
    revision: 1,
    summary: "In the client's second start this `marker` arrives, with no new authorization request.",
    options: marked,
    run(view, { marker }) {
      const restart = view.of('client-step').find(({ step: kind }) => kind === 'restart');
      return restart ? withNoNewSignIn(view, restart, marker) : unmet('the client was not started again');
    },
  }),
};
