import { rm } from 'node:fs/promises';
import picomatch from 'picomatch';
import { Recorder } from '../../fixture-server/protocol/recorder.ts';
import type { Keys } from '../cases/markers.ts';
import { fill } from '../cases/placeholders.ts';
import { withLogin } from '../drivers/load.ts';
import { type ClientUnderTest, clientOn } from '../harness/client-under-test.ts';
import { privateTo } from '../harness/privacy.ts';
import { MOST_SIZES, resizeResult } from '../harness/result-size.ts';
import { fixtureServer, type RunningFixture } from '../harness/servers.ts';
import { runSession, type SessionPlan } from '../harness/session.ts';
import { watchForStalls } from '../harness/stalls.ts';
import { SURFACES } from '../harness/surfaces/index.ts';
import { modelFor, taskOf } from '../harness/task.ts';
import { inapplicable } from '../judge/applies.ts';
import type { Status } from '../judge/verdict.ts';
import { SERVER_NAME } from '../model/context.ts';
import { serveModel } from '../model/server.ts';
import { type Event, eventsOf } from '../recording/events.ts';
import { redactor } from '../recording/redact.ts';
import { Journal } from '../store/journal.ts';
import type { Head, Result } from '../store/result.ts';
import type { Workspace } from '../system/workspace.ts';
import { randomId, randomNonce, randomSecret } from '../util/ids.ts';
import { conclude, type FinishedTest, withFault } from '../verdicts/conclude.ts';
import { newHead, storeResult } from '../verdicts/new-result.ts';
import { isMiss, NOT_REPEATED, restsOnDeadline, sameMiss } from './deadlines.ts';
import { coordinatesOf, type PlannedTest, type RunConfig } from './plan.ts';

interface Attempt extends FinishedTest {
  picture: Buffer | undefined;
  /** Whether a deadline had a say in it. */
  timed: boolean;
}

function headOf(planned: PlannedTest, client: ClientUnderTest, { run, sealed }: RunConfig): Head {
  const signsIn = client.driver && planned.case.test.server.auth;
  const driver = signsIn ? withLogin(client.driver) : client.driver;
  return newHead(planned.case, {
    id: randomId(),
    run,
    startedAt: new Date().toISOString(),
    ...coordinatesOf(client, planned),
    ...(signsIn ? { loginHash: client.loginHash } : {}),
    settings: driver?.settings ?? {},
    byApplication: driver?.byApplication.find(({ cases }) => picomatch.isMatch(planned.case.id, cases))?.note,
    sealed,
    nonce: randomNonce(),
  });
}

/** The session that a case describes: its fixture, and a model that follows its list of asks. */
function sessionOf(planned: PlannedTest, config: RunConfig, keys: Keys, modelKey: string): SessionPlan<RunningFixture> {
  const { driver } = planned.subject;
  const test = fill(planned.case.test, keys);
  return {
    servers: [fixtureServer(SERVER_NAME, test, planned.transport, keys.nonce)],
    model: {
      name: config.modelName ?? modelFor(driver, planned.case.test),
      serve: (base, { fixture }) => serveModel({ ...base, fixture, asks: test.ask }, modelKey, planned.upstream),
    },
    surface: SURFACES[planned.surface],
    task: taskOf(driver, test),
    again: test.server.behaviours?.['sized-result']
      ? (events, { fixture }) => resizeResult(fixture, { ...keys, traffic: events })
      : undefined,
  };
}

/**
 * Runs one test and stores its result. A test that `signal` cuts short has none, and one that turns out not to apply
 * gives the reason instead. `smokeStatus` is the status of the smoke case in this run.
 */
export async function runTest(
  planned: PlannedTest,
  config: RunConfig,
  workspace: Workspace,
  signal: AbortSignal,
  smokeStatus?: Promise<Status | undefined>,
): Promise<Result | string | undefined> {
  const { case: definition, timeoutMs } = planned;
  const client = clientOn(planned.surface, planned.subject);
  const head = headOf(planned, client, config);
  // A journal that outlives its timeout is taken for abandoned, so that has to cover every run of the client.
  const mostRuns = definition.test.server.behaviours?.['sized-result'] ? MOST_SIZES : 2;
  let journal: Journal | undefined;

  /** One session, in a sandbox of its own. Only the first can become a result, so only it has a journal. */
  async function attempt(): Promise<Attempt> {
    const keys = { nonce: head.nonce, secret: randomSecret() };
    const modelKey = `dummy-${randomId()}`;
    const sandbox = workspace.sandbox();
    const { secrets, ...hidden } = privateTo(client, definition.test, sandbox.dir, planned.upstream?.key);
    const redact = redactor({ secrets, ...hidden }, { test: definition.test, nonce: head.nonce });
    const opening = { head, definition, private: hidden, timeoutMs: timeoutMs * mostRuns };
    const own = journal ? undefined : new Journal(config.results, opening);
    journal ??= own;
    const recorder = new Recorder<Event>((line) => own?.write(line));
    const stopWatching = watchForStalls(recorder);
    try {
      const context = { client, recorder, sandbox, workspace, modelKey, timeoutMs, redact, hidden, signal };
      const { events, screenshot, servers } = await runSession(sessionOf(planned, config, keys, modelKey), context);
      const timed = servers.some(({ fixture }) => restsOnDeadline(fixture, events));
      return { secret: keys.secret, events, redact, picture: screenshot, timed };
    } finally {
      stopWatching();
      // The watchdog removes whatever is left at the end of the run.
      void rm(sandbox.dir, { recursive: true, force: true }).catch(() => {});
    }
  }

  /** The events of a session, with a fault after them if its miss rests on a deadline and does not repeat. */
  async function confirmed(first: Attempt): Promise<Event[]> {
    if (!first.timed || signal.aborted) return first.events;
    const result = conclude(head, definition.test, first);
    if (!isMiss(result) || inapplicable(definition.test, result)) return first.events;
    const second = conclude(head, definition.test, await attempt());
    return sameMiss(result, second) ? first.events : withFault(first.events, NOT_REPEATED);
  }

  let settled = false;
  try {
    const first = await attempt();
    const events = await confirmed(first);
    const errored = eventsOf(events, 'client-exit')[0]?.outcome !== 'finished';
    const baselinePassed = errored && ((await smokeStatus) ?? planned.smokeBefore) === 'supported';
    const finished = { ...first, events, baselinePassed };
    const outcome = signal.aborted ? undefined : storeResult(config.results, definition, head, finished, first.picture);
    settled = true;
    return outcome;
  } finally {
    journal?.close(settled);
  }
}
