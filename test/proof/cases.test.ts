// Every case, proved both ways: the reference client passes it through the stand-in model, and each matching fault fails it.
import { afterAll, describe, expect, test } from 'vitest';
import { STATELESS_REVISION, TRANSPORTS } from '../../fixture-server/protocol/revisions.ts';
import type { Case } from '../../lab/cases/schema.ts';
import { loadCases } from '../../lab/catalogue/load.ts';
import { commandClient } from '../../lab/harness/client-under-test.ts';
import { View } from '../../lab/judge/view.ts';
import { runTest } from '../../lab/runner/test.ts';
import type { Result } from '../../lab/store/result.ts';
import { Workspace } from '../../lab/system/workspace.ts';
import { digestOf } from '../../lab/util/digest.ts';
import { verify } from '../../lab/verify/verify.ts';
import { reference } from '../support/lab.ts';
import { specBreaches } from '../support/spec-schemas.ts';
import { FAULTS } from './faults.ts';

/** The waits of the slow cases, brought down to what still outlasts an impatient client. */
const SCALED = { 'slow-call': { ms: 3000 }, 'slow-start': { ms: 3000 }, progress: { steps: 30, ms: 100 } };

/** The cases in which the fixture means to send what the spec's schemas refuse. */
const INVALID_ON_PURPOSE = ['tools/one-broken', 'results/unknown-block', 'schema/boolean-schema'];

/** A sign-in is the same in both generations. These stand for the rest: a challenge at the start, and each kind in a session. */
const SIGN_IN_BOTH_WAYS = ['auth/dynamic-registration', 'auth/lazy-challenge', 'auth/step-up', 'auth/refresh'];

/** With their faults the call still goes through, which must not earn `partial`. */
const ALL_OR_NOTHING = /^auth\/(refresh|token-reuse|wrong-|no-pkce|.*-mismatch)/;

/** The reference client passes these on whole, and Anthropic's API, which it speaks, refuses them. */
const REFUSED = ['schema/root-one-of', 'schema/property-names', 'schema/dialect-draft-07', 'results/audio'];

const cases = loadCases();
const workspace = new Workspace();
const results = workspace.sandbox().dir;
afterAll(() => workspace.close());

function withServer(each: Case, changes: Partial<Case['test']['server']>): Case {
  const test = { ...each.test, server: { ...each.test.server, ...changes } };
  return { ...each, test, hash: digestOf(test) };
}

function scaled(each: Case): Case {
  const { auth } = each.test.server;
  if (auth?.lifetime) return withServer(each, { auth: { ...auth, lifetime: 1 } });
  if (!each.tags.includes('slow') && !each.test.server.behaviours?.['slow-start']) return each;
  const behaviours = Object.fromEntries(Object.keys(each.test.server.behaviours).map((name) => [name, SCALED[name]]));
  return withServer(each, { behaviours });
}

async function attempt(each: Case, transport: string, switches: string) {
  const subject = commandClient({ line: reference('--model', ...switches.split(' ').map((word) => `'${word}'`)) });
  const planned = { subject, case: scaled(each), transport, surface: 'headless', timeoutMs: 60_000 };
  const outcome = await runTest(
    planned,
    { results, run: 'proof', jobs: 1, sealed: false },
    workspace,
    new AbortController().signal,
  );
  expect(outcome).toBeTypeOf('object');
  return outcome as Result;
}

/** Each generation and transport in which a case has to be passable. */
function settings({ id, tags, test: { revisions, transports = [...TRANSPORTS], server } }: Case) {
  const spoken = server.speaks ?? revisions ?? [STATELESS_REVISION, 'handshake'];
  const alike = server.auth !== undefined && !SIGN_IN_BOTH_WAYS.includes(id);
  const both = spoken.includes(STATELESS_REVISION) && spoken.length > 1 && revisions?.length !== 1 && !alike;
  // What crosses a request's own stream works differently on HTTP, so those cases are proved there too.
  const wide = tags.includes('each-transport') || (server.behaviours !== undefined && !tags.includes('slow'));
  return (wide ? transports : transports.slice(0, 1))
    .filter((transport) => transport !== 'sse' || revisions?.[0] !== STATELESS_REVISION)
    .flatMap((transport) =>
      (both && transport !== 'sse' ? ['', '--handshake'] : ['']).map((switches) => [transport, switches]),
    );
}

test('every case has its faults, and every fault its case', () => {
  expect(Object.keys(FAULTS).sort()).toEqual(cases.map(({ id }) => id).sort());
});

describe.concurrent.each(cases)('$id', (each) => {
  test.each(settings(each))('is supported on %s %s', async (transport, switches) => {
    const result = await attempt(each, transport, switches);
    const outcome = REFUSED.includes(each.id)
      ? { reason: result.caveats?.[0]?.detail, status: 'partial' }
      : { reason: null, status: 'supported' };
    expect(result).toMatchObject({ ...outcome, lint: [] });
    if (!INVALID_ON_PURPOSE.includes(each.id)) expect(specBreaches(new View(result))).toEqual([]);
  });

  test.each(FAULTS[each.id] ?? [])('is not with %s', async (fault) => {
    const { status, reason, steps } = await attempt(each, each.test.transports?.[0] ?? 'stdio', fault);
    expect(steps.map(({ met }) => met)).toContain(false);
    expect(ALL_OR_NOTHING.test(each.id) ? ['unsupported'] : ['partial', 'unsupported'], reason ?? '').toContain(status);
  });
});

test('all of those results verify', () => {
  expect(verify({ results })).toMatchObject({ damage: [], otherJudge: 0 });
});
