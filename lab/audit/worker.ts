import type { JsonObject } from '../../fixture-server/protocol/json.ts';
import { LIMITS } from '../../fixture-server/protocol/limits.ts';
import type { ServerConnection } from '../connect/connection.ts';
import type { ServerTool } from '../connect/tool.ts';
import type { Exchange } from '../connect/wire/exchange.ts';
import { type SdkSession, TIME_UP } from '../connect/wire/session.ts';

/** No request is begun after this many times the wait for one answer. */
const BUDGET = 4;

/** Asks in the session in which an audit works, and opens a new one after a crash, so that no tool is blamed for another. */
export class Worker {
  readonly #started: number;
  #session: SdkSession;
  #spoilt = false;
  #lost = false;

  constructor(
    private readonly connection: ServerConnection,
    session: SdkSession,
    started: number,
  ) {
    this.#session = session;
    this.#started = started;
  }

  /** Why nothing more will be asked. */
  get halted(): string | undefined {
    const { recorder, options, loginMs, rateLimit } = this.connection;
    if (options.signal.aborted) return 'The audit was interrupted.';
    if (rateLimit) return 'The server limited the rate of requests.';
    if (recorder.fatalFault || recorder.bytes > LIMITS.recordingBytes - LIMITS.messageBytes * 1.5)
      return 'The recording was full.';
    if (this.#lost) return 'The server could not be reached again.';
    const late = performance.now() - this.#started - loginMs > BUDGET * options.answerMs;
    return late ? TIME_UP : undefined;
  }

  /** A session that is known to be in order, or why there is none. */
  async session(): Promise<SdkSession | string> {
    if (!this.halted && (this.#spoilt || !this.#session.alive)) {
      const { generation, transport } = this.#session;
      await this.#session.close();
      this.#session = await this.connection.open(generation, transport, this.connection.options.connectMs);
      this.#spoilt = false;
      this.#lost = !this.#session.connected;
    }
    return this.halted ?? this.#session;
  }

  async ask(method: string, params: JsonObject, tool?: ServerTool): Promise<Exchange | string> {
    const session = await this.session();
    if (typeof session === 'string') return session;
    const exchange = await this.connection.ask(session, method, params, tool);
    this.#spoilt = ['gone', 'silent', 'working', 'too-large'].includes(exchange.end) || (exchange.status ?? 0) >= 500;
    return exchange;
  }

  /** For a request that the server will not take in this session again. */
  spoil(): void {
    this.#spoilt = true;
  }
}
