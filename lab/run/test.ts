import { randomBytes } from 'node:crypto';
import { rm } from 'node:fs/promises';
import { labError, Recorder } from '../../fixture-server/recorder.ts';
import { LAB_VERSION } from '../paths.ts';
import type { Event } from '../recording/events.ts';
import { redactor } from '../recording/redact.ts';
import { conclude, withFault } from '../store/conclude.ts';
import { storeDefinition } from '../store/definitions.ts';
import { appendLine } from '../store/files.ts';
import { Journal } from '../store/journal.ts';
import { runFile } from '../store/layout.ts';
import { FORMAT_VERSION, type Head, type Result, randomId } from '../store/result.ts';
import { type Conditions, coordinatesOf, type Planned } from './plan.ts';
import { privateTo } from './privacy.ts';
import { perform } from './stage.ts';
import type { Workspace } from './workspace.ts';

function headOf(planned: Planned, { run, sealed }: Conditions): Head {
  return {
    formatVersion: FORMAT_VERSION,
    id: randomId(),
    run,
    startedAt: new Date().toISOString(),
    ...coordinatesOf(planned.subject, planned),
    caseHash: planned.case.hash,
    settings: planned.subject.driver?.settings ?? {},
    sealed,
    labVersion: LAB_VERSION,
    // It begins with a letter, so that no client takes it for a number.
    nonce: `n${randomId(15)}`,
  };
}

/** Runs one test and stores its result. A test that `signal` cuts short has none. */
export async function runTest(
  planned: Planned,
  conditions: Conditions,
  workspace: Workspace,
  signal: AbortSignal,
): Promise<Result | undefined> {
  const { results } = conditions;
  const { test } = planned.case;
  const head = headOf(planned, conditions);
  const keys = { nonce: head.nonce, secret: randomBytes(16).toString('hex') };
  const sandbox = workspace.sandbox();
  const { secrets, ...local } = privateTo(planned.subject, test, sandbox.dir, planned.upstream?.key);
  const redact = redactor({ secrets, ...local });

  const journal = new Journal(results, {
    head,
    definition: planned.case,
    private: local,
    timeoutMs: planned.timeoutMs,
  });
  let settled = false;
  try {
    const recorder = new Recorder<Event>((line) => journal.write(line));
    await perform({ planned, conditions, keys, recorder, sandbox, workspace, redact, signal }).catch((error) =>
      recorder.abandon(labError(error)),
    );
    recorder.end();
    let result: Result | undefined;
    if (!signal.aborted) {
      const { events, breakdown, elapsedMs } = recorder;
      result = conclude(head, test, {
        secret: keys.secret,
        events: breakdown ? withFault(events, breakdown, elapsedMs) : events,
        redact,
      });
      storeDefinition(results, planned.case);
      appendLine(runFile(results, head.client.id, head.run), JSON.stringify(result));
    }
    settled = true;
    return result;
  } finally {
    journal.close(settled);
    // The watchdog removes whatever is left at the end of the run.
    void rm(sandbox.dir, { recursive: true, force: true }).catch(() => {});
  }
}
