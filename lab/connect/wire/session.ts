import { setTimeout as sleep } from 'node:timers/promises';
import { asObject, asString, dig, type JsonObject } from '../../../fixture-server/protocol/json.ts';
import type { Recorder } from '../../../fixture-server/protocol/recorder.ts';
import { META, STATELESS_REVISION, type Transport } from '../../../fixture-server/protocol/revisions.ts';
import type { Workspace } from '../../system/workspace.ts';
import { clip } from '../../util/text.ts';
import { ServerProcess, type Stop } from '../process.ts';
import type { Target } from '../target.ts';
import type { ServerTool } from '../tool.ts';
import { type Exchange, type RequestOutcome, resultOf } from './exchange.ts';
import { recordedFetch } from './http.ts';
import { RecordingTransport, type ServerEvent } from './recording-transport.ts';
import { describeSdkError, type Generation, type Route, type SdkClient, sdkClient } from './sdks.ts';
import { RecordedStdio } from './stdio.ts';

export const TIME_UP = 'The time was up. --timeout gives more.';

const FAREWELL_MS = 1000;

/** What the sessions of one run share. */
export interface SessionOptions {
  /** A local target's `env` is all that its process gets. */
  target: Target;
  recorder: Recorder<ServerEvent>;
  workspace: Workspace;
  signal: AbortSignal;
  /** In milliseconds. A request that it cuts short is not held against the server. */
  timeLeft(): number;
}

/** One connection to a server, through an official SDK and behind the recorder. It takes one request at a time. */
export class SdkSession {
  readonly recording: RecordingTransport;
  /** The first request, and its answer. */
  opening!: Exchange;
  /** Why the SDK would not go on from an answer to the first request. */
  sdkError: string | undefined;
  /** How the process ended, once the session is closed. */
  stop: (Stop & { seq: number; outlivedStdin: boolean }) | undefined;
  readonly #closed = new AbortController();
  #process: ServerProcess | undefined;
  #stdio: RecordedStdio | undefined;

  private constructor(
    readonly generation: Generation,
    readonly transport: Transport,
    private readonly surroundings: SessionOptions,
    private readonly sdk: SdkClient,
  ) {
    this.recording = new RecordingTransport(surroundings.recorder);
  }

  /** Never throws for a fault of the server's: `connected` and `opening` tell. The caller closes it either way. */
  static async open(
    surroundings: SessionOptions,
    generation: Generation,
    transport: Transport,
    ms: number,
  ): Promise<SdkSession> {
    const session = new SdkSession(generation, transport, surroundings, await sdkClient(generation));
    await session.#connect(ms);
    return session;
  }

  get connected(): boolean {
    return this.opening.end === 'result' && this.sdkError === undefined;
  }

  get alive(): boolean {
    return this.connected && !this.#stdio?.dead && !this.#closed.signal.aborted;
  }

  get protocolVersion(): string | undefined {
    return this.generation === 'stateless' ? STATELESS_REVISION : asString(resultOf(this.opening).protocolVersion);
  }

  get serverInfo(): { name?: string | undefined; version?: string | undefined } {
    const result = resultOf(this.opening);
    const { name, version } = asObject(dig(result, '_meta', META.serverInfo) ?? result.serverInfo);
    return { name: asString(name), version: asString(version) };
  }

  /** The end of what its process wrote there. */
  get stderr(): string {
    return this.#process?.stderr ?? '';
  }

  declares(capability: string): boolean {
    return Boolean(dig(resultOf(this.opening), 'capabilities', capability));
  }

  #route(): Route {
    const { target, workspace } = this.surroundings;
    if (target.type === 'stdio') {
      this.#process = new ServerProcess(target, workspace);
      this.#stdio = new RecordedStdio(this.#process, this.recording);
      return this.#stdio;
    }
    const type = this.transport === 'sse' ? 'sse' : 'http';
    const remote = { ...target, oldTransport: type === 'sse', closed: this.#closed.signal };
    return { type, url: new URL(target.url), fetch: recordedFetch(this.recording, remote) };
  }

  async #connect(ms: number): Promise<void> {
    const started = performance.now();
    const route = this.#route();
    let connecting: Promise<void> | undefined;
    this.opening = await this.#await(this.sdk.opening, {}, ms, (signal) => {
      connecting = this.sdk.connect(route, signal);
      return connecting;
    });
    if (this.opening.end !== 'result') return;
    // No request is due here. This waits for the SDK to finish, or for the server to refuse its notification.
    const rest = await this.#await('', {}, Math.max(ms - this.opening.ms, FAREWELL_MS), async () => {
      await connecting;
      this.recording.awaited?.settle(this.opening);
    });
    if (rest.end === 'unsent') this.sdkError = rest.detail;
    else if (rest.end !== 'result') this.opening = { ...rest, method: this.opening.method };
    this.opening.ms = Math.round(performance.now() - started);
  }

  /** `tool` is the definition of the tool that is called. */
  ask(method: string, params: JsonObject, ms: number, tool?: ServerTool): Promise<Exchange> {
    return this.#await(method, params, ms, (signal) => this.sdk.request(method, params, signal, tool));
  }

  async #await(
    method: string,
    params: JsonObject,
    ms: number,
    send: (signal: AbortSignal) => Promise<unknown>,
  ): Promise<Exchange> {
    const { recording } = this;
    const { recorder, signal } = this.surroundings;
    const [started, cancel, done] = [performance.now(), new AbortController(), new AbortController()];
    const ending = await new Promise<RequestOutcome>((resolve) => {
      const awaited: NonNullable<RecordingTransport['awaited']> = {
        method,
        settle(how) {
          recording.awaited = undefined;
          resolve(how);
        },
      };
      recording.awaited = awaited;
      const fail = (end: RequestOutcome['end'], detail: string): void =>
        recording.awaited === awaited ? recording.fail(end, detail) : undefined;
      const stopped = (): void => fail('unsent', recorder.fatalFault?.detail ?? 'The run was interrupted.');
      if (signal.aborted || recorder.fatalFault) return stopped();
      for (const each of [signal, recorder.broken]) each.addEventListener('abort', stopped, { signal: done.signal });
      const left = this.surroundings.timeLeft();
      if (left <= 0) return fail('unsent', TIME_UP);
      sleep(Math.min(ms, left), undefined, { signal: done.signal }).then(
        () =>
          left < ms
            ? fail('unsent', TIME_UP)
            : awaited.working
              ? fail('working', `It was still reporting progress after ${ms / 1000} s.`)
              : fail('silent', `No answer came in ${Math.round(ms / 100) / 10} s.`),
        () => {},
      );
      send(cancel.signal).catch((error) => fail('unsent', clip(describeSdkError(error), 300)));
    });
    done.abort();
    if (ending.end !== 'result' && ending.end !== 'error') cancel.abort();
    return { ...ending, method, params, ms: Math.round((performance.now() - started) * 10) / 10 };
  }

  /** Leaves nothing running. `graceMs` is how long a process may take to notice that its input has closed. */
  async close(graceMs = 0): Promise<void> {
    if (this.#closed.signal.aborted) return;
    await Promise.race([this.sdk.close().catch(() => {}), sleep(FAREWELL_MS, undefined, { ref: false })]);
    this.#closed.abort();
    const stop = await this.#process?.stop(graceMs);
    if (stop)
      this.stop = {
        ...stop,
        seq: this.surroundings.recorder.events.length,
        outlivedStdin: graceMs > 0 && stop.by.startsWith('SIG'),
      };
  }
}
