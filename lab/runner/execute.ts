import { setMaxListeners } from 'node:events';
import PQueue from 'p-queue';
import { dependencyOf } from '../cases/schema.ts';
import type { Status } from '../judge/verdict.ts';
import { Workspace } from '../system/workspace.ts';
import { ruledOutBy } from './applicability.ts';
import type { OnEvent } from './events.ts';
import type { PlannedTest, RunConfig } from './plan.ts';
import { needsSecondTry } from './retry.ts';
import { lendIdleSlots } from './slots.ts';
import { runTest } from './test.ts';

/** Undefined where the test got no result. */
type PendingStatus = Promise<Status | undefined>;

/** The tests of one client, profile, transport and surface share a smoke test. */
function groupOf({ subject: { identity, profile }, transport, surface }: PlannedTest): string {
  return `${identity.id}@${identity.version} ${profile} ${transport} ${surface}`;
}

/** Higher starts earlier. A test starts after those that it depends on, and a long wait starts early to be overlapped. */
function priorityOf({ case: { id, test, tags } }: PlannedTest, { smokeCase }: RunConfig): number {
  if (id === smokeCase) return 3;
  if (dependencyOf(test)) return 0;
  return tags.includes('slow') ? 2 : 1;
}

/** A live provider has rate limits, and a user's own command may have its work done elsewhere, such as in a container. */
function isSelfContained({ subject, upstream }: PlannedTest): boolean {
  return subject.driver !== undefined && upstream === undefined;
}

/** Runs tests in this process, with `jobs` at work at a time. If a result cannot be stored, it stops them all and throws. */
export async function execute(
  tests: PlannedTest[],
  config: RunConfig,
  onEvent: OnEvent,
  signal: AbortSignal,
): Promise<void> {
  const { smokeCase, jobs } = config;
  const workspace = new Workspace();
  const failure = new AbortController();
  const halt = AbortSignal.any([signal, failure.signal]);
  setMaxListeners(0, halt);
  const queue = new PQueue({ concurrency: jobs });
  const statuses = new Map<string, PendingStatus>();
  const givenUp = new Set<string>();

  /** The status of another case in the same group, if this run has it. */
  function statusOf(planned: PlannedTest, id: string | undefined): PendingStatus | undefined {
    return id === planned.case.id ? undefined : statuses.get(`${groupOf(planned)} ${id}`);
  }

  async function runOnce(planned: PlannedTest, smoke: PendingStatus | undefined): PendingStatus {
    const test = { client: planned.subject.identity.id, case: planned.case.id, transport: planned.transport };
    if (planned.unasked) {
      const result = await runTest(planned, config, workspace, halt, smoke);
      if (typeof result !== 'object') return undefined;
      onEvent({ type: 'required', test, result });
      return result.status;
    }
    const other = statusOf(planned, dependencyOf(planned.case.test));
    onEvent({ type: 'started', test });
    const needless = other && ruledOutBy(planned.case.test, await other);
    const outcome = needless || (await runTest(planned, config, workspace, halt, smoke));
    if (typeof outcome === 'string') {
      onEvent({ type: 'not-applicable', client: test.client, case: test.case, reason: outcome, test });
      return undefined;
    }
    if (outcome) onEvent({ type: 'result', test, result: outcome });
    return outcome?.status;
  }

  async function runWithRetry(planned: PlannedTest, smoke: PendingStatus | undefined): PendingStatus {
    if (halt.aborted) return undefined;
    const status = await runOnce(planned, smoke);
    const hasDriver = planned.subject.driver !== undefined;
    if (!needsSecondTry({ status, before: planned.before, hasDriver, retryAsked: config.retry === true }))
      return status;
    if (!planned.unasked) onEvent({ type: 'planned', tests: 1 });
    return runOnce(planned, smoke);
  }

  /** One message for all the tests of a group whose smoke test failed. */
  function giveUp(planned: PlannedTest): void {
    const group = groupOf(planned);
    if (givenUp.has(group)) return;
    givenUp.add(group);
    const left = tests.filter((each) => groupOf(each) === group && each.case.id !== smokeCase && !each.unasked).length;
    const reason = `${smokeCase} failed on ${planned.transport}, so its other cases there were not run. Suspect the driver first.`;
    onEvent({ type: 'skipped', client: planned.subject.identity.id, reason, tests: left });
  }

  /** A test joins the queue only once the results that it depends on are in, so that it holds no slot until then. */
  async function schedule(planned: PlannedTest): PendingStatus {
    const smoke = statusOf(planned, smokeCase);
    const other = statusOf(planned, dependencyOf(planned.case.test));
    // A user's own command is run even where it fails the smoke test.
    if (smoke && planned.subject.driver) {
      const status = await smoke;
      if (halt.aborted) return undefined;
      if (status && status !== 'supported') {
        giveUp(planned);
        return undefined;
      }
    }
    if (other) await other;
    // The run is halted before the slot is free, so that no test starts after a failure.
    const task = (): PendingStatus => runWithRetry(planned, smoke).catch(haltOn);
    return (await queue.add(task, { priority: priorityOf(planned, config) })) ?? undefined;
  }

  function haltOn(error: unknown): never {
    failure.abort();
    throw error;
  }

  const stopLending = tests.every(isSelfContained) ? lendIdleSlots(queue, jobs, workspace.guarded) : undefined;
  const scheduled = tests
    .toSorted((a, b) => priorityOf(b, config) - priorityOf(a, config))
    .map((planned) => {
      const status = schedule(planned);
      statuses.set(`${groupOf(planned)} ${planned.case.id}`, status);
      return status;
    });
  try {
    await Promise.all(scheduled);
  } finally {
    failure.abort();
    await Promise.allSettled(scheduled);
    stopLending?.();
    await workspace.close();
  }
}
