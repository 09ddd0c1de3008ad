import type { Socket } from 'node:net';
import type { Stdout } from '../../behaviours/behaviour.ts';
import type { Link } from '../../context/call.ts';
import type { Fixture } from '../../core/fixture.ts';
import { Session } from '../../core/session.ts';
import { asReceived, type WireEvent } from '../../protocol/events.ts';
import type { JsonObject } from '../../protocol/json.ts';
import { decode, encode } from '../../protocol/jsonrpc.ts';
import { LIMITS } from '../../protocol/limits.ts';
import { labError, MESSAGE_TOO_LARGE } from '../../protocol/recorder.ts';
import { FRAME, frame, frameReader } from './frames.cjs';
import { LineSplitter, type ReceivedLine } from './lines.ts';

/** What to record of the environment that the client gives its server. The rest is never stored. */
export interface Watch {
  variables: string[];
  key: string;
}

type Stop = Extract<WireEvent, { kind: 'server-stop' }>;

/** One start of the server by the client, seen through its relay. */
export class RelayedProcess {
  stopped = false;
  readonly #connection: number;
  readonly #session: Session;
  readonly #link: Link;
  readonly #stdout: Stdout;
  /** Keeps messages in order where a behaviour takes its time over writing one. */
  #writing: Promise<void> = Promise.resolve();
  #stderrTaken: (() => void) | undefined;
  readonly #lines = new LineSplitter(LIMITS.messageBytes);

  constructor(
    private readonly socket: Socket,
    private readonly fixture: Fixture,
    private readonly watch: Watch,
  ) {
    this.#connection = fixture.nextConnection();
    const connection = this.#connection;
    this.#link = {
      send: (message) => this.#send(message),
      interrupt: () => {
        this.#session.close();
        this.stop('crashed');
      },
      writeStderr: (text) =>
        new Promise((resolve) => {
          this.#stderrTaken = resolve;
          const bytes = Buffer.byteLength(text);
          if (fixture.recorder.record({ kind: 'server-stderr', connection, bytes }))
            socket.write(frame(FRAME.stderr, text));
        }),
    };
    this.#stdout = {
      record: (text, ending) =>
        socket.writable && fixture.recorder.record({ kind: 'message', connection, from: 'server', text, ending }),
      send: (bytes) => void (socket.writable && socket.write(frame(FRAME.data, bytes))),
    };
    this.#session = new Session(fixture, this.#link.send);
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
    else if (type === FRAME.stderr) this.#stderrTaken?.();
    else if (type === FRAME.data) {
      for (const line of this.#lines.push(payload)) this.#onLine(line);
      if (this.#lines.overflowed) this.fixture.recorder.abandon(MESSAGE_TOO_LARGE);
    }
  }

  #onHello({ args, env }: { args: string[]; env: Record<string, string> }): void {
    const grace = this.fixture.hooks.find((hooks) => hooks.signalGraceMs)?.signalGraceMs;
    if (grace) this.socket.write(frame(FRAME.grace, String(grace)));
    const variables = Object.entries(env);
    this.fixture.recorder.record({
      kind: 'server-start',
      connection: this.#connection,
      args,
      env: Object.fromEntries(variables.filter(([name]) => this.watch.variables.includes(name))),
      keyIn: variables.filter(([, value]) => value.includes(this.watch.key)).map(([name]) => name),
    });
  }

  #onLine({ bytes, ending }: ReceivedLine): void {
    const received = asReceived(bytes);
    const event = { kind: 'message', connection: this.#connection, from: 'client', ...received, ending } as const;
    if (!this.fixture.recorder.record(event) || received.text.trim() === '') return;
    // Bytes that are not UTF-8 are not JSON, whatever they look like once repaired.
    this.#session
      .receive(decode(received.base64 ? '' : received.text), this.#link)
      .then((answer) => answer && this.#send(answer))
      .catch((error) => this.fixture.recorder.abandon(labError(error)));
  }

  #send(message: JsonObject | JsonObject[]): void {
    const text = encode(message);
    const write = this.fixture.hooks.find((hooks) => hooks.write)?.write;
    if (write) this.#writing = this.#writing.then(() => write(text, this.#stdout));
    else if (this.#stdout.record(text)) this.#stdout.send(`${text}\n`);
  }
}
