// Small, valid media whose bytes derive from a marker. Built by hand, so that they are the same under every zlib.

const SIDE = 32;

function u32(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value >>> 0);
  return bytes;
}

function crc32(bytes: Buffer): number {
  let crc = -1;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return ~crc;
}

/** A zlib stream of one block that is not compressed. */
function stored(bytes: Buffer): Buffer {
  let [a, b] = [1, 0];
  for (const byte of bytes) {
    a = (a + byte) % 65521;
    b = (b + a) % 65521;
  }
  const { length } = bytes;
  return Buffer.concat([
    Buffer.from([0x78, 1, 1, length, length >> 8, ~length, ~length >> 8]),
    bytes,
    u32((b << 16) | a),
  ]);
}

function chunk(type: string, data: Buffer): Buffer {
  const body = Buffer.concat([Buffer.from(type), data]);
  return Buffer.concat([u32(data.length), body, u32(crc32(body))]);
}

/** Black and white, one bit a pixel. */
function png(marker: string): string {
  const pixels = Buffer.alloc((SIDE * SIDE) / 8, marker);
  const rows = Array.from({ length: SIDE }, (_row, y) => [
    Buffer.of(0),
    pixels.subarray((y * SIDE) / 8, ((y + 1) * SIDE) / 8),
  ]);
  return Buffer.concat([
    Buffer.from('89504e470d0a1a0a', 'hex'),
    chunk('IHDR', Buffer.concat([u32(SIDE), u32(SIDE), Buffer.of(1, 0, 0, 0, 0)])),
    chunk('IDAT', stored(Buffer.concat(rows.flat()))),
    chunk('IEND', Buffer.alloc(0)),
  ]).toString('base64');
}

/** Mono, 8 bits, 8,000 samples a second. */
function wav(marker: string): string {
  const samples = Buffer.alloc(160, marker);
  const size = (bytes: number): Buffer => u32(bytes).reverse();
  const format = Buffer.concat([Buffer.of(1, 0, 1, 0), size(8000), size(8000), Buffer.of(1, 0, 8, 0)]);
  const body = Buffer.concat([
    Buffer.from('WAVEfmt '),
    size(format.length),
    format,
    Buffer.from('data'),
    size(samples.length),
    samples,
  ]);
  return Buffer.concat([Buffer.from('RIFF'), size(body.length), body]).toString('base64');
}

/** Each gives Base64. */
export const MEDIA = { image: png, audio: wav };
