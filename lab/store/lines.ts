// The bytes of a file of records, whether it is plain or packed.
import { closeSync, openSync, readFileSync, readSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { brotliDecompressSync } from 'node:zlib';
import { LRUCache } from 'lru-cache';

/** Added to the name of a file that `pack` has compressed. */
export const PACKED = '.br';

/** About the longest text that Node can hold. */
export const UNPACKED_BYTES = 500_000_000;

/** Where a record is: a file, relative to the results folder, and a line in it. A packed file counts as unpacked. */
export interface Place {
  file: string;
  line: number;
  offset: number;
  length: number;
}

/** Room for one sweep of every client, whose results are read in turns. */
const unpacked = new LRUCache<string, Buffer>({ maxSize: 48_000_000, sizeCalculation: ({ length }) => length + 1 });

export function readLinesFile(path: string): Buffer {
  const bytes = readFileSync(path);
  return path.endsWith(PACKED) ? brotliDecompressSync(bytes, { maxOutputLength: UNPACKED_BYTES }) : bytes;
}

function packedBytes(path: string): Buffer {
  const key = `${path} ${statSync(path).ctimeMs}`;
  const bytes = unpacked.get(key) ?? readLinesFile(path);
  unpacked.set(key, bytes);
  return bytes;
}

/** The line of a record that a scan has found sound. */
export function lineAt(results: string, { file, offset, length }: Omit<Place, 'line'>): string {
  const path = join(results, file);
  if (file.endsWith(PACKED))
    return packedBytes(path)
      .toString('utf8', offset, offset + length)
      .trim();
  const descriptor = openSync(path, 'r');
  try {
    const bytes = Buffer.allocUnsafe(length);
    return bytes.toString('utf8', 0, readSync(descriptor, bytes, 0, length, offset)).trim();
  } finally {
    closeSync(descriptor);
  }
}
