import type { JsonObject } from '../../protocol/json.ts';
import type { HttpExchange } from './exchange.ts';

/** An event stream of a session. It outlives its connections, so that a client can resume it. */
export class ResumableStream {
  readonly #messages: (JsonObject | JsonObject[])[] = [];
  #exchange: HttpExchange | undefined;
  #written = 0;
  #complete = false;

  constructor(private readonly name: string) {}

  get connected(): boolean {
    return this.#exchange?.closed.aborted === false;
  }

  /** Sends what follows the event numbered `after`, by default all that was never sent, and then what comes. */
  attach(exchange: HttpExchange, headers: Record<string, string> = {}, after: number = this.#written): void {
    this.#exchange?.endStream();
    this.#exchange = exchange;
    this.#written = after;
    exchange.openStream(headers);
    this.#flush();
  }

  send(message: JsonObject | JsonObject[]): void {
    this.#messages.push(message);
    this.#flush();
  }

  /** Gives the client an id to resume from and a time to wait, and hangs up. */
  interrupt(retryMs: number): void {
    this.#exchange?.writeFields([
      ['id', `${this.name}-${this.#written}`],
      ['retry', String(retryMs)],
      ['data', ''],
    ]);
    this.#exchange?.endStream();
    this.#exchange = undefined;
  }

  /** The stream ends once all of it has been sent. */
  complete(): void {
    this.#complete = true;
    this.#flush();
  }

  #flush(): void {
    if (!this.#exchange || !this.connected) return;
    for (const message of this.#messages.slice(this.#written)) {
      this.#exchange.writeMessage(message, `${this.name}-${++this.#written}`);
    }
    if (this.#complete) this.#exchange.endStream();
  }
}
