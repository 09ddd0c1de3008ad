import { isUtf8 } from 'node:buffer';
import { readFileSync } from 'node:fs';
import { decode, getBOMEncoding } from 'whatwg-encoding';
import { messageOf, UsageError } from '../util/errors.ts';
import { lineAt } from '../util/text.ts';

/** UTF-8, or the encoding that a byte-order mark names. Bytes that are not text become U+FFFD. */
export function decodeText(bytes: Uint8Array): string {
  return decode(bytes, 'UTF-8');
}

/** A file that a person saved, with line feeds only. `onMark` hears the encoding where a byte-order mark names one. */
export function readText(file: string, onMark?: (encoding: string) => void): string {
  let bytes: Buffer;
  try {
    bytes = readFileSync(file);
  } catch (error) {
    throw new UsageError(`${file}: cannot be read: ${messageOf(error)}`);
  }
  const text = decodeText(bytes).replace(/\r\n?/g, '\n');
  const marked = getBOMEncoding(bytes);
  if (marked) onMark?.(marked);
  if ((marked ?? 'UTF-8') === 'UTF-8' && !isUtf8(bytes))
    throw new UsageError(`${file}:${lineAt(text, text.indexOf('\ufffd'))}: is not valid UTF-8. Save it as UTF-8.`);
  return text;
}
