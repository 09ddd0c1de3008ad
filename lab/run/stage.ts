import type { Endpoint } from '../../fixture-server/endpoint.ts';
import { Fixture } from '../../fixture-server/fixture.ts';
import { LIMITS, mebibytes } from '../../fixture-server/limits.ts';
import type { Recorder } from '../../fixture-server/recorder.ts';
import { serveStdio } from '../../fixture-server/stdio/serve.ts';
import type { Keys } from '../cases/markers.ts';
import { fill } from '../cases/placeholders.ts';
import { type ModelServer, serveModel } from '../model/server.ts';
import { compiled } from '../paths.ts';
import type { Event, EventOf } from '../recording/events.ts';
import { randomId } from '../store/result.ts';
import { type Exit, startChild } from './child.ts';
import { prepareLaunch, promptFor } from './launch.ts';
import type { Conditions, Planned } from './plan.ts';
import type { Sandbox, Workspace } from './workspace.ts';

/** Stderr is never evidence. Its end is kept, because that is where a crash explains itself. */
const STDERR_CHARACTERS = 2000;

export interface Stage {
  planned: Planned;
  conditions: Conditions;
  keys: Keys;
  recorder: Recorder<Event>;
  sandbox: Sandbox;
  workspace: Workspace;
  redact: (text: string) => string;
  signal: AbortSignal;
}

function describeExit(
  { status, signal, cutShort }: Exit,
  timeoutMs: number,
): Pick<EventOf<'client-exit'>, 'outcome' | 'detail'> {
  if (cutShort === 'timeout')
    return { outcome: 'timed-out', detail: `The client timed out: it was still running after ${timeoutMs / 1000} s.` };
  if (cutShort) return { outcome: 'stopped', detail: 'The lab stopped the client.' };
  if (status === 0) return { outcome: 'finished', detail: 'It exited with status 0.' };
  return {
    outcome: 'crashed',
    detail: `The client crashed: it ${signal ? `was ended by ${signal}` : `exited with status ${status}`}.`,
  };
}

/** Sets the fixture and the model around a client, and runs it to its end. What happens is in the recorder. */
export async function perform({
  planned,
  conditions,
  keys,
  recorder,
  sandbox,
  workspace,
  redact,
  signal,
}: Stage): Promise<void> {
  const { subject, timeoutMs } = planned;
  const { driver } = subject;
  const test = fill(planned.case.test, keys);
  const fixture = new Fixture({ speaks: test.revisions, ...test.server }, keys.nonce, recorder);
  const key = `dummy-${randomId()}`;
  let endpoint: Endpoint | undefined;
  let model: ModelServer | undefined;
  try {
    const relay = compiled('fixture-server', 'stdio', 'relay.cts');
    endpoint = await serveStdio(fixture, { address: sandbox.socket, relay, watch: { variables: [], key } });
    const hasModel = driver ? driver.model !== undefined : null;
    const ownText = driver?.model?.ownText ? new RegExp(driver.model.ownText, 'g') : undefined;
    if (hasModel !== false)
      model = await serveModel({ fixture, recorder, asks: test.ask, ownText }, key, planned.upstream);

    const name = conditions.modelName ?? driver?.model?.name ?? '';
    const launch = prepareLaunch(subject, sandbox, {
      entry: endpoint.entry,
      asks: test.ask,
      model: { url: model?.url ?? '', key, name },
    });
    if (
      !recorder.record({ kind: 'client-start', hasModel, prompt: hasModel ? promptFor(driver, test.ask) : undefined })
    )
      return;
    const child = startChild(launch, workspace, timeoutMs, [signal, recorder.broken, ...(model ? [model.capped] : [])]);
    const exit = await child.exited;
    if (!exit.cutShort) await endpoint.drain();
    const { stdout, stderr, overflowed } = await child.reap();
    // What the client wrote just before it was ended may still be on its way.
    if (exit.cutShort) await endpoint.drain();

    model?.conclude();
    if (overflowed) {
      const detail = `The client's output passed its limit of ${mebibytes(LIMITS.outputBytes)}.`;
      recorder.abandon({ cause: 'output-too-large', detail });
    }
    if (stdout) recorder.record({ kind: 'client-output', stream: 'stdout', text: redact(stdout) });
    if (stderr)
      recorder.record({ kind: 'client-output', stream: 'stderr', text: redact(stderr).slice(-STDERR_CHARACTERS) });
    recorder.record({ kind: 'client-exit', ...describeExit(exit, timeoutMs) });
  } finally {
    fixture.progress.end();
    endpoint?.close();
    model?.close();
  }
}
