// One client session: servers, a model and a surface go in, and a recording comes out.
import { LIMITS, mebibytes } from '../../fixture-server/protocol/limits.ts';
import { labError } from '../../fixture-server/protocol/recorder.ts';
import type { ModelContext } from '../model/context.ts';
import type { ModelServer } from '../model/server.ts';
import type { Event } from '../recording/events.ts';
import type { Launch } from '../system/child.ts';
import { type SealedRoutes, sealWithRoutes } from '../system/seal.ts';
import type { SessionContext } from './context.ts';
import { type LoginCommand, prepareLaunch } from './launch.ts';
import { type RunningServer, type SessionServer, serverRecorders } from './servers.ts';
import { GAVE_UP, type SignIn } from './sign-in.ts';
import type { ClientExit, Surface } from './surfaces/surface.ts';
import type { Task } from './task.ts';

/** Stderr is never evidence. Its end is kept, because that is where a crash explains itself. */
const STDERR_CHARACTERS = 2000;

export interface SessionModel<Server> {
  /** The model that the client is told to use. */
  name: string;
  /** Not called for a client that has no model. `base` is what the session knows of the model's context. */
  serve(
    base: Pick<ModelContext, 'recorder' | 'ownText' | 'finish' | 'idle'>,
    ...servers: Server[]
  ): Promise<ModelServer>;
}

export interface SessionPlan<Server extends RunningServer> {
  servers: SessionServer<Server>[];
  model: SessionModel<Server>;
  surface: Surface;
  task: Task;
  /** Asked after each run that the client finishes. It prepares the servers for another and says why, or ends the session. */
  again?: ((events: Event[], ...servers: Server[]) => string | undefined) | undefined;
  /** Seals the client alone, for a lab that has to stay outside the seal itself. */
  sealClient?: boolean;
  /** Leaves the client's answer out of the recording. */
  omitStdout?: boolean;
}

export interface SessionRecording<Server> {
  /** With the fatal fault last, if there was one. */
  events: Event[];
  screenshot: Buffer | undefined;
  /** Those that were started. They are closed. */
  servers: Server[];
}

class ClientSession<Server extends RunningServer> {
  screenshot: Buffer | undefined;
  readonly #servers = new Map<string, Server>();
  #signIn: SignIn | undefined;
  #model: ModelServer | undefined;
  #seal: SealedRoutes | undefined;

  constructor(
    private readonly plan: SessionPlan<Server>,
    private readonly context: SessionContext,
  ) {}

  get servers(): Server[] {
    return [...this.#servers.values()];
  }

  async run(): Promise<void> {
    await this.#startServers();
    await this.#startModel();
    if (this.plan.sealClient) {
      const urls = [...this.#servers.values()].flatMap(({ entry }) => ('url' in entry ? entry.url : []));
      if (this.#model) urls.push(this.#model.url);
      this.#seal = await sealWithRoutes(urls, this.context.sandbox.dir);
    }
    await this.#playUser();
  }

  async close(): Promise<void> {
    this.#seal?.close();
    this.#model?.close();
    await Promise.all([...this.#servers.values()].map((server) => server.close()));
  }

  async #startServers(): Promise<void> {
    const { recorder, sandbox } = this.context;
    const names = this.plan.servers.map(({ name }) => name);
    const recorderOf = serverRecorders(recorder, names);
    for (const [index, { name, start }] of this.plan.servers.entries()) {
      if (this.#servers.has(name)) throw new Error(`Two servers are named "${name}".`);
      const socket = index === 0 ? sandbox.socket : `${sandbox.socket}-${index}`;
      const server = await start(this.context, recorderOf(name), socket);
      this.#servers.set(name, server);
      if (server.signIn && this.#signIn) throw new Error('Only one server of a session can have a sign-in.');
      this.#signIn ??= server.signIn;
    }
  }

  /** Null for a user's own command, of which the lab cannot know. */
  get #hasModel(): boolean | null {
    const { driver } = this.context.client;
    return driver ? driver.model !== undefined : null;
  }

  async #startModel(): Promise<void> {
    if (this.#hasModel === false) return;
    const { client, recorder } = this.context;
    const { ownText, finish, idle } = client.driver?.model ?? {};
    const base = { recorder, ownText: ownText ? new RegExp(ownText, 'g') : undefined, finish, idle };
    this.#model = await this.plan.model.serve(base, ...this.#servers.values());
  }

  /** How to start the client, or one of its commands for signing in. */
  #launch(command?: LoginCommand): Launch {
    const { client, sandbox, modelKey } = this.context;
    const { task, model, surface } = this.plan;
    const signIn = this.#signIn;
    const servers = [...this.#servers].map(([name, server]) => ({
      name,
      entry: server.entry,
      credentials: server.signIn?.authorization.credentials,
    }));
    const launch = prepareLaunch(client, sandbox, {
      servers,
      task,
      model: { url: this.#model?.url ?? '', key: modelKey, name: model.name },
      signIn: signIn && { env: signIn.env, command },
    });
    return {
      ...launch,
      command: this.#seal?.around(launch.command) ?? launch.command,
      env: { ...launch.env, ...surface.variables?.(this.context) },
      onOutput: signIn && ((text) => signIn.browser.read(text)),
    };
  }

  /** Does with the client what its user would: logs in where that is needed, runs it, and perhaps does both again. */
  async #playUser(): Promise<void> {
    const { client, recorder } = this.context;
    const { task } = this.plan;
    const signIn = this.#signIn;
    const hasModel = this.#hasModel;
    const prompt = hasModel ? [task.prompt].flat().join(' ') : undefined;
    if (!recorder.record({ kind: 'client-start', hasModel, prompt })) return;
    if (signIn?.logsInFirst) {
      if (client.driver?.login?.before) await signIn.connect(this.#launch('before'));
      await signIn.logIn(this.#launch('args'));
    }
    let exit = await this.#runClient();
    const challenged = signIn?.logsInAgain;
    if (exit?.outcome === 'finished' && (task.twice || challenged)) {
      if (challenged) await signIn.logIn(this.#launch('args'));
      recorder.record({ kind: 'client-step', step: 'restart', text: 'It was started again.' });
      exit = await this.#runClient();
    }
    while (exit?.outcome === 'finished') {
      const why = this.plan.again?.(recorder.events, ...this.servers);
      if (!why) break;
      recorder.record({ kind: 'client-step', step: 'restart', text: `It was started again, ${why}.` });
      exit = await this.#runClient();
    }
    if (exit?.outcome === 'finished') await signIn?.browser.finish();
    if (exit) recorder.record({ kind: 'client-exit', ...exit });
  }

  /** Runs the client once, and gives how it ended. Undefined where the session is over before it can start. */
  async #runClient(): Promise<ClientExit | undefined> {
    const { recorder, signal } = this.context;
    const { surface, task, omitStdout } = this.plan;
    const model = this.#model;
    if (recorder.fatalFault || signal.aborted) return undefined;
    model?.begin();
    const gaveUp = new AbortController();
    const stops = [signal, recorder.broken, gaveUp.signal, ...(model ? [model.capped] : [])];
    const running = surface.start(this.#launch(), this.context, stops);
    const finished = running.act(task).then(() => running.finished());
    this.#signIn?.watch(finished, () => gaveUp.abort());
    // A surface that fails is still captured: that ends the client, and shows where it stood.
    const { cutShort } = await finished.catch((error) => {
      recorder.abandon(labError(error));
      return { cutShort: true };
    });
    if (!cutShort) await this.#drain();
    const { output, exit, fault, screenshot } = await running.capture();
    // What the client wrote just before it was ended may still be on its way.
    if (cutShort) await this.#drain();

    this.screenshot = screenshot;
    model?.conclude();
    const { stdout, stderr, overflowed } = output;
    if (overflowed) {
      const detail = `The client's output passed its limit of ${mebibytes(LIMITS.outputBytes)}.`;
      recorder.abandon({ cause: 'output-too-large', detail });
    }
    if (stdout && !omitStdout) recorder.record({ kind: 'client-output', stream: 'stdout', text: stdout });
    if (stderr) recorder.record({ kind: 'client-output', stream: 'stderr', text: stderr.slice(-STDERR_CHARACTERS) });
    if (fault) recorder.abandon(fault);
    return gaveUp.signal.aborted ? { outcome: 'finished', detail: GAVE_UP } : exit;
  }

  async #drain(): Promise<void> {
    await Promise.all([...this.#servers.values()].map((server) => server.drain?.()));
  }
}

/** Runs a client to its end. An error of the lab's on the way is a fatal fault in the recording. */
export async function runSession<Server extends RunningServer>(
  plan: SessionPlan<Server>,
  context: SessionContext,
): Promise<SessionRecording<Server>> {
  const { recorder } = context;
  const session = new ClientSession(plan, context);
  const onError = (error: unknown): void => recorder.abandon(labError(error));
  await session.run().catch(onError);
  await session.close().catch(onError);
  recorder.end();
  const events = [...recorder.events];
  if (recorder.fatalFault)
    events.push({ seq: events.length + 1, ms: recorder.elapsedMs, kind: 'fault', ...recorder.fatalFault });
  return { events, screenshot: session.screenshot, servers: session.servers };
}
