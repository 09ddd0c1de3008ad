import { rm } from 'node:fs/promises';
import picomatch from 'picomatch';
import { labError, Recorder } from '../../fixture-server/protocol/recorder.ts';
import { withLogin } from '../drivers/load.ts';
import { privateTo } from '../harness/privacy.ts';
import { runSession } from '../harness/session.ts';
import { screenshotIn } from '../harness/web.ts';
import { inapplicable } from '../judge/applies.ts';
import type { Status } from '../judge/verdict.ts';
import { type Event, eventsOf } from '../recording/events.ts';
import { redactor } from '../recording/redact.ts';
import { storeDefinition } from '../store/definitions.ts';
import { Journal } from '../store/journal.ts';
import { runFile } from '../store/layout.ts';
import { FORMAT_VERSION, type Head, type Result } from '../store/result.ts';
import { hashOfScreenshot, storeScreenshot } from '../store/screenshots.ts';
import { appendLine } from '../system/files.ts';
import { LAB_VERSION } from '../system/paths.ts';
import type { Workspace } from '../system/workspace.ts';
import { randomId, randomNonce, randomSecret } from '../util/ids.ts';
import { conclude, withFault } from '../verdicts/conclude.ts';
import { coordinatesOf, type PlannedTest, type RunConfig } from './plan.ts';

function headOf(planned: PlannedTest, { run, sealed }: RunConfig): Head {
  const { subject } = planned;
  const signsIn = subject.driver && planned.case.test.server.auth;
  return {
    formatVersion: FORMAT_VERSION,
    id: randomId(),
    run,
    startedAt: new Date().toISOString(),
    ...coordinatesOf(planned.subject, planned),
    caseHash: planned.case.hash,
    ...(signsIn ? { loginHash: subject.loginHash } : {}),
    settings: (signsIn ? withLogin(subject.driver) : subject.driver)?.settings ?? {},
    byApplication: planned.subject.driver?.byApplication.find(({ cases }) => picomatch.isMatch(planned.case.id, cases))
      ?.note,
    sealed,
    labVersion: LAB_VERSION,
    nonce: randomNonce(),
  };
}

/**
 * Runs one test and stores its result. A test that `signal` cuts short has none, and one that turns out not to apply
 * gives the reason instead. `baseline` is the status of the plain tool call in this run.
 */
export async function runTest(
  planned: PlannedTest,
  conditions: RunConfig,
  workspace: Workspace,
  signal: AbortSignal,
  baseline?: Promise<Status | undefined>,
): Promise<Result | string | undefined> {
  const { results } = conditions;
  const { test } = planned.case;
  const head = headOf(planned, conditions);
  const keys = { nonce: head.nonce, secret: randomSecret() };
  const sandbox = workspace.sandbox();
  const { secrets, ...local } = privateTo(planned.subject, test, sandbox.dir, planned.upstream?.key);
  const redact = redactor({ secrets, ...local }, { test, nonce: head.nonce });

  const journal = new Journal(results, {
    head,
    definition: planned.case,
    private: local,
    timeoutMs: planned.timeoutMs,
  });
  let settled = false;
  try {
    const recorder = new Recorder<Event>((line) => journal.write(line));
    await runSession({ planned, conditions, keys, recorder, sandbox, workspace, redact, hidden: local, signal }).catch(
      (error) => recorder.abandon(labError(error)),
    );
    recorder.end();
    const { events, fatalFault: breakdown, elapsedMs } = recorder;
    const errored = eventsOf(events, 'client-exit')[0]?.outcome !== 'finished';
    const baselinePassed = errored && (await baseline) === 'supported';
    const image = screenshotIn(planned.subject, sandbox);
    let outcome: Result | string | undefined;
    if (!signal.aborted) {
      const all = breakdown ? withFault(events, breakdown, elapsedMs) : events;
      const screenshot = image && hashOfScreenshot(image);
      const result = conclude(head, test, { secret: keys.secret, events: all, redact, baselinePassed, screenshot });
      outcome = inapplicable(test, result) ?? result;
    }
    if (typeof outcome === 'object') {
      storeDefinition(results, planned.case);
      if (image) storeScreenshot(results, image);
      appendLine(runFile(results, head.client.id, head.run), JSON.stringify(outcome));
    }
    settled = true;
    return outcome;
  } finally {
    journal.close(settled);
    // The watchdog removes whatever is left at the end of the run.
    void rm(sandbox.dir, { recursive: true, force: true }).catch(() => {});
  }
}
