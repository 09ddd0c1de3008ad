import type { Socket } from 'node:net';
import { asReceived, type WireEvent } from '../events.ts';
import type { Fixture } from '../fixture.ts';
import type { JsonObject } from '../json.ts';
import { decode, encode } from '../jsonrpc.ts';
import { LIMITS } from '../limits.ts';
import { labError, MESSAGE_TOO_LARGE } from '../recorder.ts';
import { Session } from '../session.ts';
import { FRAME, frame, frameReader } from './frames.cjs';
import { type Line, LineSplitter } from './lines.ts';

/** What to record of the environment that the client gives its server. The rest is never stored. */
export interface Watch {
  variables: string[];
  key: string;
}

type Stop = Extract<WireEvent, { kind: 'server-stop' }>;

/** One start of the server by the client, seen through its relay. */
export class ServerProcess {
  stopped = false;
  readonly #connection: number;
  readonly #session: Session;
  readonly #lines = new LineSplitter(LIMITS.messageBytes);

  constructor(
    private readonly socket: Socket,
    private readonly fixture: Fixture,
    private readonly watch: Watch,
  ) {
    this.#connection = fixture.nextConnection();
    this.#session = new Session(fixture, (message) => this.#send(message));
    const read = frameReader((type, payload) => this.#onFrame(type, payload));
    socket.on('data', (chunk) => {
      try {
        read(chunk);
      } catch (error) {
        fixture.recorder.abandon(labError(error));
      }
    });
    socket.on('error', () => {});
    socket.on('close', () => this.stop('killed'));
  }

  /** Records the first reason for which the process ends, and ends it. */
  stop(how: Stop['how'], signal?: string): void {
    if (this.stopped) return;
    this.stopped = true;
    for (const line of this.#lines.end()) this.#onLine(line);
    this.fixture.recorder.record({ kind: 'server-stop', connection: this.#connection, how, signal });
    this.fixture.progress.changed();
    // What needs no waiting is still answered, as by a server that reads its input to the end.
    setImmediate(() => {
      this.#session.close();
      this.socket.end(frame(FRAME.exit, how === 'crashed' ? '1' : '0'));
    });
  }

  #onFrame(type: number, payload: Buffer): void {
    if (type === FRAME.hello) this.#onHello(JSON.parse(payload.toString()));
    else if (type === FRAME.end) this.stop('stdin-closed');
    else if (type === FRAME.signal) this.stop('signal', payload.toString());
    else if (type === FRAME.data) {
      for (const line of this.#lines.push(payload)) this.#onLine(line);
      if (this.#lines.overflowed) this.fixture.recorder.abandon(MESSAGE_TOO_LARGE);
    }
  }

  #onHello({ args, env }: { args: string[]; env: Record<string, string> }): void {
    const variables = Object.entries(env);
    this.fixture.recorder.record({
      kind: 'server-start',
      connection: this.#connection,
      args,
      env: Object.fromEntries(variables.filter(([name]) => this.watch.variables.includes(name))),
      keyIn: variables.filter(([, value]) => value.includes(this.watch.key)).map(([name]) => name),
    });
  }

  #onLine({ bytes, ending }: Line): void {
    const received = asReceived(bytes);
    const event = { kind: 'message', connection: this.#connection, from: 'client', ...received, ending } as const;
    if (!this.fixture.recorder.record(event) || received.text.trim() === '') return;
    // Bytes that are not UTF-8 are not JSON, whatever they look like once repaired.
    this.#session
      .receive(decode(received.base64 ? '' : received.text))
      .then((answer) => answer && this.#send(answer))
      .catch((error) => this.fixture.recorder.abandon(labError(error)));
  }

  #send(message: JsonObject | JsonObject[]): void {
    if (!this.socket.writable) return;
    const text = encode(message);
    if (this.fixture.recorder.record({ kind: 'message', connection: this.#connection, from: 'server', text })) {
      this.socket.write(frame(FRAME.data, `${text}\n`));
    }
  }
}
