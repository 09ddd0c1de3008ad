// A newer lab may write words that this one does not know. Such a result is sound, and is kept.
import type { z } from 'zod';
import { asObject } from '../../fixture-server/protocol/json.ts';

/** The fields whose vocabulary grows, by their paths without indexes. */
const OPEN_FIELDS = new Map([
  ['surface', 'surface'],
  ['transport', 'transport'],
  ['model.mode', 'model mode'],
  ['cause', 'cause'],
  ['steps.evidence', 'evidence kind'],
  ['traffic.kind', 'event kind'],
  ['traffic.cause', 'cause'],
]);

const WORD = /^[\w.-]{1,64}$/;

function valueAt(record: unknown, path: PropertyKey[]): unknown {
  return path.reduce((value, key) => (value as Record<PropertyKey, unknown> | undefined)?.[key], record);
}

/** Names the unknown word that a schema's complaint is about. Undefined where the complaint is about damage. */
export function newerWord({ path }: z.core.$ZodIssue, result: unknown): string | undefined {
  const noun = OPEN_FIELDS.get(path.filter((key) => typeof key === 'string').join('.'));
  const word = noun && valueAt(result, path);
  if (typeof word !== 'string' || !WORD.test(word)) return undefined;
  if (path[0] === 'traffic') {
    // An event of any kind needs its place in the sequence.
    const { seq, ms } = asObject(valueAt(result, path.slice(0, 2)));
    if (!Number.isInteger(seq) || typeof ms !== 'number') return undefined;
  }
  return `the ${noun} "${word}"`;
}
