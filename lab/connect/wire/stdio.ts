import type { JsonObject } from '../../../fixture-server/protocol/json.ts';
import { LIMITS } from '../../../fixture-server/protocol/limits.ts';
import { LineSplitter } from '../../../fixture-server/transports/stdio/lines.ts';
import type { ServerProcess } from '../process.ts';
import type { RecordingTransport } from './recording-transport.ts';

/** A transport for either SDK, over a process that the lab holds. The SDKs' own would drop a malformed line unseen. */
export class RecordedStdio {
  onmessage?: (message: never) => void;
  onclose?: () => void;
  /** Set once nothing more can come of the process. */
  dead = false;
  readonly #connection: number;

  constructor(
    private readonly server: ServerProcess,
    private readonly recording: RecordingTransport,
  ) {
    this.#connection = recording.next;
    recording.record({ kind: 'note', from: 'lab', text: 'Started the server.' });
  }

  async start(): Promise<void> {
    const { server, recording } = this;
    const lines = new LineSplitter(LIMITS.messageBytes);
    const take = (text: string): void => {
      if (text.trim())
        for (const message of recording.heard(this.#connection, text)) this.onmessage?.(message as never);
    };
    server.stdout.on('data', (chunk: Buffer) => {
      for (const { bytes } of lines.push(chunk)) take(bytes.toString());
      if (!lines.overflowed || this.dead) return;
      this.dead = true;
      server.stdout.pause();
      recording.tooLarge();
    });
    void server.exited.then((how) => {
      for (const { bytes } of lines.end()) take(bytes.toString());
      this.dead = true;
      const said = server.stderr.trim();
      if (said && !server.stopping) recording.record({ kind: 'note', from: 'server', text: `stderr: ${said}` });
      recording.fail(
        'gone',
        server.stopping
          ? `The lab closed its stdin. ${server.signalled ? 'It went on running, was sent SIGTERM, and' : 'It'} ${how}.`
          : `The server ${how}.`,
        server.stopping ? {} : { body: said },
      );
      this.onclose?.();
    });
  }

  async send(message: JsonObject): Promise<void> {
    const text = JSON.stringify(message);
    this.recording.sent(this.#connection, text);
    if (!this.recording.recorder.fatalFault) this.server.stdin.write(`${text}\n`);
  }

  /** The session stops the process, and watches how. */
  async close(): Promise<void> {}
}
