import { unescape as percentDecoded } from 'node:querystring';
import { get, type Json } from '@hyperjump/json-pointer';

/** What a `$ref` such as "#/$defs/node" names in its own document. Undefined for one that leads nowhere, or outside. */
export function resolveRef(root: unknown, ref: unknown): unknown {
  if (typeof ref !== 'string' || !ref.startsWith('#')) return undefined;
  try {
    return get(percentDecoded(ref.slice(1)))(root as Json);
  } catch {
    return undefined;
  }
}
