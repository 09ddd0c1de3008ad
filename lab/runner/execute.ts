import { setMaxListeners } from 'node:events';
import type { Status } from '../judge/verdict.ts';
import { Workspace } from '../system/workspace.ts';
import { whereSupported } from './applicability.ts';
import type { OnEvent } from './events.ts';
import type { PlannedTest, RunConfig } from './plan.ts';
import { runTest } from './test.ts';

/** Runs tests in this process, `jobs` at a time. If a result cannot be stored, it stops them all and throws. */
export async function execute(
  tests: PlannedTest[],
  conditions: RunConfig,
  onEvent: OnEvent,
  signal: AbortSignal,
): Promise<void> {
  const workspace = new Workspace();
  const halt = new AbortController();
  setMaxListeners(0, halt.signal);
  const stop = (): void => halt.abort();
  signal.addEventListener('abort', stop);
  // A test that another depends on starts before it, so that waiting for one never blocks the queue.
  const rank = ({ case: { id, test } }: PlannedTest): number => (id === conditions.smokeCase ? 0 : test.unless ? 2 : 1);
  const queue = tests.toSorted((a, b) => rank(a) - rank(b)).values();
  const statuses = new Map<string, Promise<Status | undefined>>();
  const keyOf = ({ subject: { identity, profile }, transport, surface }: PlannedTest, id: string | undefined): string =>
    `${identity.id}@${identity.version} ${profile} ${transport} ${surface} ${id}`;
  const givenUp = new Set<string>();

  async function once(
    planned: PlannedTest,
    baseline: Promise<Status | undefined> | undefined,
  ): Promise<Status | undefined> {
    const test = { client: planned.subject.identity.id, case: planned.case.id, transport: planned.transport };
    const { unless } = planned.case.test;
    const other = statuses.get(keyOf(planned, unless));
    onEvent({ type: 'started', test });
    const needless = unless && other && whereSupported(unless, await other);
    const outcome = needless || (await runTest(planned, conditions, workspace, halt.signal, baseline));
    if (typeof outcome === 'string')
      onEvent({ type: 'not-applicable', client: test.client, case: test.case, reason: outcome, test });
    else if (outcome) onEvent({ type: 'result', test, result: outcome });
    return typeof outcome === 'object' ? outcome.status : undefined;
  }

  /** One message for all the tests of a client and transport whose plain tool call failed. */
  function giveUp(planned: PlannedTest): void {
    const key = keyOf(planned, undefined);
    if (givenUp.has(key)) return;
    givenUp.add(key);
    const left = tests.filter((each) => keyOf(each, undefined) === key && each.case.id !== conditions.smokeCase).length;
    const reason = `${conditions.smokeCase} failed on ${planned.transport}, so its other cases there were not run. Suspect the driver first.`;
    onEvent({ type: 'skipped', client: planned.subject.identity.id, reason, tests: left });
  }

  /** A user's own client is run exactly as asked. One of the lab's is given the benefit of the doubt. */
  async function attempt(planned: PlannedTest): Promise<Status | undefined> {
    const baseline =
      planned.case.id === conditions.smokeCase ? undefined : statuses.get(keyOf(planned, conditions.smokeCase));
    const { driver } = planned.subject;
    if (!driver && !conditions.retry) return once(planned, baseline);
    const plain = driver && (await baseline);
    if (halt.signal.aborted) return undefined;
    if (plain && plain !== 'supported') return void giveUp(planned);
    const status = await once(planned, baseline);
    if (!status || (status !== 'test-failed' && status === ((driver && planned.before) ?? status))) return status;
    onEvent({ type: 'planned', tests: 1 });
    return once(planned, baseline);
  }

  async function work(): Promise<void> {
    for (const planned of queue) {
      if (signal.aborted || halt.signal.aborted) return;
      const status = attempt(planned);
      statuses.set(keyOf(planned, planned.case.id), status);
      await status;
    }
  }

  const workers = Array.from({ length: Math.min(conditions.jobs, tests.length) }, work);
  try {
    await Promise.all(workers);
  } finally {
    stop();
    await Promise.allSettled(workers);
    signal.removeEventListener('abort', stop);
    await workspace.close();
  }
}
