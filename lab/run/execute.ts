import { setMaxListeners } from 'node:events';
import type { OnEvent } from './events.ts';
import type { Conditions, Planned } from './plan.ts';
import { runTest } from './test.ts';
import { Workspace } from './workspace.ts';

/** Runs tests in this process, `jobs` at a time. If a result cannot be stored, it stops them all and throws. */
export async function execute(
  tests: Planned[],
  conditions: Conditions,
  onEvent: OnEvent,
  signal: AbortSignal,
): Promise<void> {
  const workspace = new Workspace();
  const halt = new AbortController();
  setMaxListeners(0, halt.signal);
  const stop = (): void => halt.abort();
  signal.addEventListener('abort', stop);
  const queue = tests.values();

  async function work(): Promise<void> {
    for (const planned of queue) {
      if (signal.aborted || halt.signal.aborted) return;
      const test = { client: planned.subject.identity.id, case: planned.case.id, transport: planned.transport };
      onEvent({ type: 'started', test });
      const result = await runTest(planned, conditions, workspace, halt.signal);
      if (result) onEvent({ type: 'result', test, result });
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
