// The link between the relay and the lab. A frame is a type byte, a 32-bit length and that many bytes.

export const FRAME = {
  /** Relay to lab, first: its arguments and environment as JSON. */
  hello: 1,
  /** Either way: bytes of the client's stream. */
  data: 2,
  /** Relay to lab: the client closed stdin. */
  end: 3,
  /** Relay to lab: the name of the signal that is ending it. */
  signal: 4,
  /** Lab to relay: bytes for stderr. Relay to lab: they were taken. */
  stderr: 5,
  /** Lab to relay: exit with this status. */
  exit: 6,
  /** Lab to relay: the milliseconds for which to go on reading stdin after a signal. */
  grace: 7,
} as const;

const HEADER = 5;

export function frame(type: number, payload: Buffer | string = ''): Buffer {
  const body = typeof payload === 'string' ? Buffer.from(payload) : payload;
  const header = Buffer.allocUnsafe(HEADER);
  header.writeUInt8(type, 0);
  header.writeUInt32BE(body.length, 1);
  return Buffer.concat([header, body]);
}

/** Gives a function to feed chunks to. It calls `take` once for each whole frame. */
export function frameReader(take: (type: number, payload: Buffer) => void): (chunk: Buffer) => void {
  let held: Buffer = Buffer.alloc(0);
  return (chunk) => {
    held = held.length === 0 ? chunk : Buffer.concat([held, chunk]);
    while (held.length >= HEADER && held.length >= HEADER + held.readUInt32BE(1)) {
      const whole = held.subarray(0, HEADER + held.readUInt32BE(1));
      held = held.subarray(whole.length);
      take(whole.readUInt8(0), whole.subarray(HEADER));
    }
  };
}
