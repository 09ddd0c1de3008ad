import { Fixture } from '../../fixture-server/core/fixture.ts';
import { LIMITS, mebibytes } from '../../fixture-server/protocol/limits.ts';
import type { Recorder } from '../../fixture-server/protocol/recorder.ts';
import type { Endpoint } from '../../fixture-server/transports/endpoint.ts';
import { serveHttp } from '../../fixture-server/transports/http/serve.ts';
import { serveStdio } from '../../fixture-server/transports/stdio/serve.ts';
import type { Keys } from '../cases/markers.ts';
import { fill } from '../cases/placeholders.ts';
import type { Test } from '../cases/schema.ts';
import { revisionsSpoken } from '../catalogue/uses.ts';
import { type ModelServer, serveModel } from '../model/server.ts';
import type { Event } from '../recording/events.ts';
import type { Private } from '../recording/redact.ts';
import type { PlannedTest, RunConfig } from '../runner/plan.ts';
import { type Launch, startChild } from '../system/child.ts';
import { compiled } from '../system/paths.ts';
import type { Sandbox, Workspace } from '../system/workspace.ts';
import { randomId } from '../util/ids.ts';
import { type ClientExit, describeExit } from './exit.ts';
import { type LoginCommand, modelFor, prepareLaunch, promptFor } from './launch.ts';
import { GAVE_UP, SignIn } from './sign-in.ts';
import { hostFault, webVariables } from './web.ts';

/** Stderr is never evidence. Its end is kept, because that is where a crash explains itself. */
const STDERR_CHARACTERS = 2000;

export interface TestContext {
  planned: PlannedTest;
  conditions: RunConfig;
  keys: Keys;
  recorder: Recorder<Event>;
  sandbox: Sandbox;
  workspace: Workspace;
  redact: (text: string) => string;
  /** What a screenshot must not show. */
  hidden: Omit<Private, 'secrets'>;
  signal: AbortSignal;
}

function serve(
  fixture: Fixture,
  { transport, case: { test } }: PlannedTest,
  address: string,
  key: string,
): Promise<Endpoint> {
  if (transport !== 'stdio') return serveHttp(fixture, transport);
  const relay = compiled('fixture-server', 'transports', 'stdio', 'relay.cts');
  return serveStdio(fixture, { address, relay, watch: { variables: Object.keys(test.client?.env ?? {}), key } });
}

/** What stays the same over the starts of a client in one test. */
interface TestServers {
  test: Test;
  fixture: Fixture;
  endpoint: Endpoint;
  key: string;
  signIn: SignIn | undefined;
}

function launchOf(
  { planned, conditions, sandbox, hidden }: TestContext,
  scenery: TestServers,
  url: string,
  command?: LoginCommand,
): Launch {
  const { subject } = planned;
  const { test, endpoint, key, signIn } = scenery;
  const name = conditions.modelName ?? (subject.driver ? modelFor(subject.driver, planned.case.test) : '');
  const launch = prepareLaunch(subject, sandbox, {
    entry: endpoint.entry,
    test,
    model: { url, key, name },
    signIn: signIn && { credentials: signIn.authorization.credentials, env: signIn.env, command },
  });
  Object.assign(launch.env, webVariables(subject, sandbox, hidden));
  return { ...launch, onOutput: signIn && ((text) => signIn.browser.read(text)) };
}

/** Runs the client once, and gives how it ended. Undefined where the recording has. */
async function runClient(
  stage: TestContext,
  scenery: TestServers,
  model: ModelServer | undefined,
): Promise<ClientExit | undefined> {
  const { planned, recorder, workspace, redact, signal } = stage;
  const { endpoint, signIn } = scenery;
  if (recorder.fatalFault || signal.aborted) return undefined;
  const quiet = new AbortController();
  const stops = [signal, recorder.broken, quiet.signal, ...(model ? [model.capped] : [])];
  const child = startChild(launchOf(stage, scenery, model?.url ?? ''), workspace, planned.timeoutMs, stops);
  signIn?.watch(child.exited, () => quiet.abort());
  const exit = await child.exited;
  if (!exit.cutShort) await endpoint.drain();
  const printed = await child.reap();
  const [stdout, stderr] = [redact(printed.stdout), redact(printed.stderr)];
  // What the client wrote just before it was ended may still be on its way.
  if (exit.cutShort) await endpoint.drain();

  model?.conclude();
  if (printed.overflowed) {
    const detail = `The client's output passed its limit of ${mebibytes(LIMITS.outputBytes)}.`;
    recorder.abandon({ cause: 'output-too-large', detail });
  }
  if (stdout) recorder.record({ kind: 'client-output', stream: 'stdout', text: stdout });
  if (stderr) recorder.record({ kind: 'client-output', stream: 'stderr', text: stderr.slice(-STDERR_CHARACTERS) });
  const fault = hostFault(planned.subject, exit, stderr);
  if (fault) recorder.abandon(fault);
  if (quiet.signal.aborted) return { outcome: 'finished', detail: GAVE_UP };
  return describeExit(exit, { ...printed, stdout, stderr }, planned);
}

/** Does with the client what its user would: logs in where that is needed, runs it, and perhaps does both again. */
async function playUser(stage: TestContext, scenery: TestServers): Promise<void> {
  const { planned, recorder } = stage;
  const { driver } = planned.subject;
  const { test, fixture, key, signIn } = scenery;
  const hasModel = driver ? driver.model !== undefined : null;
  const ownText = driver?.model?.ownText ? new RegExp(driver.model.ownText, 'g') : undefined;
  const scene = { fixture, recorder, asks: test.ask, ownText, finish: driver?.model?.finish };
  const model = hasModel === false ? undefined : await serveModel(scene, key, planned.upstream);
  const logIn = (): Promise<void> | undefined => signIn?.logIn(launchOf(stage, scenery, model?.url ?? '', 'args'));
  try {
    const prompt = hasModel ? [promptFor(driver, test)].flat().join(' ') : undefined;
    if (!recorder.record({ kind: 'client-start', hasModel, prompt })) return;
    if (signIn?.logsInFirst) {
      if (driver?.login?.before) await signIn.connect(launchOf(stage, scenery, model?.url ?? '', 'before'));
      await logIn();
    }
    model?.begin();
    let ending = await runClient(stage, scenery, model);
    const challenged = signIn?.logsInAgain;
    if (ending?.outcome === 'finished' && (test.client?.twice || challenged)) {
      if (challenged) await logIn();
      recorder.record({ kind: 'client-step', step: 'restart', text: 'It was started again.' });
      model?.begin();
      ending = await runClient(stage, scenery, model);
    }
    if (ending?.outcome === 'finished') await signIn?.browser.finish();
    if (ending) recorder.record({ kind: 'client-exit', ...ending });
  } finally {
    model?.close();
  }
}

/** Sets the fixture and the model around a client, and runs it to its end. What happens is in the recorder. */
export async function runSession(stage: TestContext): Promise<void> {
  const { planned, keys, recorder, sandbox } = stage;
  const test = fill(planned.case.test, keys);
  const { auth } = test.server;
  const fixture = new Fixture(
    { ...test.server, speaks: revisionsSpoken(test, planned.transport) },
    keys.nonce,
    recorder,
  );
  const key = `dummy-${randomId()}`;
  const authorization = auth && (await (await import('../../fixture-server/auth/serve.ts')).protect(fixture, auth));
  let endpoint: Endpoint | undefined;
  let signIn: SignIn | undefined;
  try {
    endpoint = await serve(fixture, planned, sandbox.socket, key);
    signIn = auth && authorization && new SignIn(stage, auth, fixture, authorization);
    await playUser(stage, { test, fixture, endpoint, key, signIn });
  } finally {
    fixture.progress.end();
    signIn?.browser.close();
    authorization?.close();
    endpoint?.close();
  }
}
