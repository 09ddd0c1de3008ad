export interface ReceivedLine {
  bytes: Buffer;
  /** Absent for a plain LF. */
  ending?: 'crlf' | 'none';
}

const LF = 0x0a;
const CR = 0x0d;

/** Cuts a byte stream into lines. It works on bytes, so a character split across reads stays whole. */
export class LineSplitter {
  /** Set once a line has passed the limit; nothing comes out after that. */
  overflowed = false;
  #pieces: Buffer[] = [];
  #size = 0;

  constructor(private readonly maxBytes: number) {}

  push(chunk: Buffer): ReceivedLine[] {
    const lines: ReceivedLine[] = [];
    for (let from = 0; from < chunk.length && !this.overflowed; ) {
      const end = chunk.indexOf(LF, from);
      const piece = chunk.subarray(from, end === -1 ? chunk.length : end);
      this.#pieces.push(piece);
      this.#size += piece.length;
      this.overflowed = this.#size > this.maxBytes;
      if (end === -1 || this.overflowed) break;
      const bytes = this.#take();
      lines.push(bytes.at(-1) === CR ? { bytes: bytes.subarray(0, -1), ending: 'crlf' } : { bytes });
      from = end + 1;
    }
    return lines;
  }

  /** The last line, if the stream ended without a newline. */
  end(): ReceivedLine[] {
    return this.#size === 0 || this.overflowed ? [] : [{ bytes: this.#take(), ending: 'none' }];
  }

  #take(): Buffer {
    const bytes = Buffer.concat(this.#pieces);
    this.#pieces = [];
    this.#size = 0;
    return bytes;
  }
}
