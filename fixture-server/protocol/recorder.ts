import type { Unstamped, WireEvent } from './events.ts';
import { LIMITS, mebibytes } from './limits.ts';

/** Why a recording is not a whole account of its test. */
export interface FatalFault {
  cause: 'message-too-large' | 'recording-too-large' | 'output-too-large' | 'journal-failed' | 'lab-error';
  detail: string;
}

/** The part of the recorder that a transport needs. */
export interface WireRecorder {
  /** False once the recording has ended. The caller must then neither act on the event nor send it. */
  record(event: Unstamped<WireEvent>): boolean;
  abandon(fault: FatalFault): void;
}

/** Puts every event of one test in one sequence, and in the journal before anyone acts on it. */
export class Recorder<E extends { seq: number; ms: number }> {
  readonly events: E[] = [];
  /** Aborts when the recording breaks down. */
  readonly broken: AbortSignal;
  fatalFault: FatalFault | undefined;
  readonly #controller = new AbortController();
  readonly #start = performance.now();
  #bytes = 0;
  #ended = false;

  /** `journal` must have written the line by the time it returns, and throw if it could not. */
  constructor(private readonly journal: (line: string) => void) {
    this.broken = this.#controller.signal;
  }

  get bytes(): number {
    return this.#bytes;
  }

  get elapsedMs(): number {
    return Math.round((performance.now() - this.#start) * 10) / 10;
  }

  record(event: Unstamped<E>): boolean {
    if (this.#ended) return false;
    const stamped = { seq: this.events.length + 1, ms: this.elapsedMs, ...event } as unknown as E;
    const line = `${JSON.stringify(stamped)}\n`;
    this.#bytes += Buffer.byteLength(line);
    if (this.#bytes > LIMITS.recordingBytes || stamped.seq > LIMITS.recordingEvents) {
      const limit = `${mebibytes(LIMITS.recordingBytes)} or ${LIMITS.recordingEvents} events`;
      this.abandon({ cause: 'recording-too-large', detail: `The recording passed its limit of ${limit}.` });
      return false;
    }
    try {
      this.journal(line);
    } catch (error) {
      this.abandon({ cause: 'journal-failed', detail: `The journal could not be written: ${String(error)}` });
      return false;
    }
    this.events.push(stamped);
    return true;
  }

  abandon(fault: FatalFault): void {
    if (this.#ended) return;
    this.end();
    this.fatalFault = fault;
    this.#controller.abort();
  }

  end(): void {
    this.#ended = true;
  }
}

export const MESSAGE_TOO_LARGE: FatalFault = {
  cause: 'message-too-large',
  detail: `A message passed its limit of ${mebibytes(LIMITS.messageBytes)}, or of ${LIMITS.batchMessages} in a batch.`,
};

export function labError(error: unknown): FatalFault {
  return { cause: 'lab-error', detail: `The lab failed: ${String(error)}` };
}
