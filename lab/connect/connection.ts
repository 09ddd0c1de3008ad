import type { JsonObject } from '../../fixture-server/protocol/json.ts';
import { Recorder } from '../../fixture-server/protocol/recorder.ts';
import type { Transport } from '../../fixture-server/protocol/revisions.ts';
import type { Workspace } from '../system/workspace.ts';
import { messageOf } from '../util/errors.ts';
import { type LoginOptions, logIn } from './login.ts';
import type { Secrets } from './secrets.ts';
import type { Target } from './target.ts';
import { isTool, type ServerTool } from './tool.ts';
import { type Exchange, isRateLimited, needsLogin } from './wire/exchange.ts';
import { type Listing, type ListMethod, listAll } from './wire/list.ts';
import type { ServerEvent } from './wire/recording-transport.ts';
import type { Generation } from './wire/sdks.ts';
import { SdkSession, type SessionOptions } from './wire/session.ts';

/** How long a server that has shown that it starts gets, beyond that, to answer in the other generation. */
const SECOND_TRY_MS = 3000;

/** How long a process gets to notice that its input has closed. The official SDK gives it the same. */
export const STDIN_GRACE_MS = 2000;

export interface ConnectionOptions {
  target: Target;
  secrets: Secrets;
  workspace: Workspace;
  signal: AbortSignal;
  connectMs: number;
  answerMs: number;
  /** Nothing is waited for beyond this, from the start of the first session. */
  totalMs?: number | undefined;
  login?: LoginOptions | undefined;
}

/** A try at connecting, with the tools that were listed if it worked. */
export interface ConnectionAttempt {
  session: SdkSession;
  tools?: Listing | undefined;
}

export function toolsOf(listing: Listing | undefined): ServerTool[] {
  return (listing?.entries ?? []).map(({ entry }) => entry).filter(isTool);
}

/** All the sessions with one server in one run, in one recording. */
export class ServerConnection {
  readonly recorder: Recorder<ServerEvent> = new Recorder(() => {});
  readonly sessions: SdkSession[] = [];
  readonly exchanges: { exchange: Exchange; session: SdkSession }[] = [];
  /** Why the login that the user asked for gave no token. */
  loginFailure: string | undefined;
  /** Time spent waiting for the user, which is not the server's. */
  loginMs = 0;
  #login: LoginOptions | undefined;

  constructor(readonly options: ConnectionOptions) {
    this.#login = options.login;
  }

  /** The answer after which the lab asks nothing more. */
  get rateLimit(): Exchange | undefined {
    return this.exchanges.find(({ exchange }) => isRateLimited(exchange))?.exchange;
  }

  /** Signs in, once, where that is what the server wants and the user allows. True if it is worth asking again. */
  async #signedIn(refusal: Exchange): Promise<boolean> {
    const { target, secrets, signal } = this.options;
    const login = this.#login;
    if (refusal.status !== 401 || !login || target.type === 'stdio') return false;
    this.#login = undefined;
    const started = performance.now();
    try {
      const token = await logIn({
        ...login,
        server: new URL(target.url),
        challenge: refusal.challenge,
        secrets,
        signal,
      });
      for (const name of Object.keys(target.headers)) if (/^authorization$/i.test(name)) delete target.headers[name];
      target.headers.Authorization = `Bearer ${token}`;
    } catch (error) {
      this.loginFailure = messageOf(error);
    }
    this.loginMs += performance.now() - started;
    this.recorder.record({ kind: 'note', from: 'lab', text: this.loginFailure ?? 'The user signed in.' });
    return !this.loginFailure;
  }

  async open(
    generation: Generation,
    transport: Transport,
    ms = this.options.connectMs,
    target?: Target,
  ): Promise<SdkSession> {
    const options: SessionOptions = {
      ...this.options,
      recorder: this.recorder,
      timeLeft: () => (this.options.totalMs ?? Infinity) + this.loginMs - this.recorder.elapsedMs,
      ...(target && { target }),
    };
    const session = await SdkSession.open(options, generation, transport, ms);
    this.sessions.push(session);
    this.exchanges.push({ exchange: session.opening, session });
    if (session.connected) return session;
    await session.close();
    return !target && (await this.#signedIn(session.opening)) ? this.open(generation, transport, ms) : session;
  }

  async ask(
    session: SdkSession,
    method: string,
    params: JsonObject,
    tool?: ServerTool,
    ms = this.options.answerMs,
  ): Promise<Exchange> {
    const exchange = await session.ask(method, params, ms, tool);
    this.exchanges.push({ exchange, session });
    return (await this.#signedIn(exchange)) ? this.ask(session, method, params, tool, ms) : exchange;
  }

  list(session: SdkSession, method: ListMethod): Promise<Listing> {
    return listAll(method, (name, params) => this.ask(session, name, params), this.options.answerMs);
  }

  async #attempt(generation: Generation, transport: Transport, ms?: number): Promise<ConnectionAttempt> {
    const session = await this.open(generation, transport, ms);
    return { session, tools: session.connected ? await this.list(session, 'tools/list') : undefined };
  }

  /**
   * Tries the ways to connect, in turn, and lists the tools on each that works. It stops at the first, or with `both`
   * goes on to the other generation. The last session is left open.
   */
  async survey(both: boolean): Promise<ConnectionAttempt[]> {
    const { target, connectMs, signal } = this.options;
    const transport = target.type === 'stdio' ? 'stdio' : 'http';
    const first = await this.#attempt('handshake', transport);
    const { opening, connected } = first.session;
    const last = first.tools?.pages.at(-1) ?? opening;
    const barred = (exchange: Exchange): boolean => needsLogin(exchange) || isRateLimited(exchange) || signal.aborted;
    if (barred(last) || (!both && (connected || opening.end === 'silent'))) return [first];
    // A server on HTTP may have only the one session to give. Two processes, though, could want the same lock.
    if (transport === 'stdio')
      await first.session.close(first.tools?.cut === 'failed' && last.end !== 'error' ? 0 : STDIN_GRACE_MS);
    const ms = Math.min(connectMs, SECOND_TRY_MS + (opening.end === 'silent' ? 0 : 2 * opening.ms));
    const second = await this.#attempt('stateless', transport, ms);
    const mayBeOld = target.type !== 'stdio' && target.type !== 'http' && opening.end !== 'gone';
    if (connected || second.session.connected || !mayBeOld || barred(second.session.opening)) return [first, second];
    return [first, second, await this.#attempt('handshake', 'sse', ms)];
  }

  async close(graceMs = 0): Promise<void> {
    for (const session of this.sessions) await session.close(graceMs);
    this.recorder.end();
  }
}
