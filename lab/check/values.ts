// Whether some JSON is in a text, in whatever order and layout.
import { lettersOf } from './likeness.ts';

/** So many values of a large result are looked for. */
const SAMPLE = 200;
/** A shorter value may be in any text by chance. */
const TELLING = 8;

type Leaf = [key: string, value: unknown];

function leavesOf(value: unknown, key = ''): Leaf[] {
  if (typeof value !== 'object' || value === null) return [[key, value]];
  const inner = Object.entries(value).flatMap(([name, each]) => leavesOf(each, Array.isArray(value) ? '' : name));
  return inner.length > 0 ? inner : [[key, null]];
}

/** Such as a copy of an image, which reaches a model as one. */
const isEncoded = (value: unknown): boolean => typeof value === 'string' && /^[\w+/=]{200,}$/.test(value);
const isWritten = (value: unknown): boolean =>
  typeof value === 'number' || (typeof value === 'string' && !isEncoded(value));

function sampleOf<T>(all: T[]): T[] {
  const step = Math.ceil(all.length / SAMPLE);
  return all.filter((_, index) => index % step === 0 || index === all.length - 1);
}

/** As data: a short value has to follow its key. */
export function holdsData(json: unknown, letters: string): boolean {
  const signs = leavesOf(json).map(([key, value]) => {
    if (!isWritten(value)) return lettersOf(key);
    const own = lettersOf(String(value));
    return own.length >= TELLING ? own : lettersOf(key) + own;
  });
  // The rows of a table may be alike, so that its start holds every value.
  return signs.join('').length <= letters.length && sampleOf(signs).every((sign) => letters.includes(sign));
}

/** As prose may state it: every string and number, without the keys. */
export function statesValues(json: unknown, text: string): boolean {
  const values = sampleOf(leavesOf(json).filter(([, value]) => isWritten(value)));
  const letters = lettersOf(text);
  const numbers = new Set(text.match(/\d+(?:\.\d+)?/g)?.map(Number));
  const grouped = (value: number): boolean => Math.abs(value) >= 1000 && letters.includes(lettersOf(String(value)));
  return (
    (text.trim() !== '' || leavesOf(json).every(([, value]) => value === text)) &&
    values.every(([, value]) =>
      typeof value === 'number'
        ? numbers.has(Math.abs(value)) || grouped(value)
        : letters.includes(lettersOf(String(value))),
    )
  );
}
