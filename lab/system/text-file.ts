import { readFileSync } from 'node:fs';
import { messageOf, UsageError } from '../util/errors.ts';

/** By the byte-order mark, if there is one. */
export function encodingOf(bytes: Buffer): string {
  return { fffe: 'utf-16le', feff: 'utf-16be' }[bytes.toString('hex', 0, 2)] ?? 'utf-8';
}

/** A file that a person saved, with line feeds only. `onMark` hears the encoding where a byte-order mark names one. */
export function readText(file: string, onMark?: (encoding: string) => void): string {
  let bytes: Buffer;
  try {
    bytes = readFileSync(file);
  } catch (error) {
    throw new UsageError(`${file}: cannot be read: ${messageOf(error)}`);
  }
  const encoding = encodingOf(bytes);
  if (encoding !== 'utf-8' || bytes.toString('hex', 0, 3) === 'efbbbf') onMark?.(encoding.toUpperCase());
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes).replace(/\r\n?/g, '\n');
  } catch {
    const line = bytes.toString().split('\ufffd')[0]?.split('\n').length;
    throw new UsageError(`${file}:${line}: is not valid ${encoding.toUpperCase()}. Save it as UTF-8.`);
  }
}
