// A request's provider settings are kept by allowlist, so that no key, id or prompt is among them.
import { asString, dig } from '../../fixture-server/protocol/json.ts';
import type { Flags } from '../recording/events.ts';
import type { SentTool } from './dialect.ts';

/** One word, or a list of them. Prose is no setting. */
const WORDS = /^[\w.=/-]{1,80}(, ?[\w.=/-]{1,80}){0,39}$/;

/** The plain values at these dotted paths. A list of words is joined by commas. */
export function flagsIn(holder: unknown, paths: string[]): Flags {
  const flags: Flags = {};
  for (const path of paths) {
    const found = dig(holder, ...path.split('.'));
    const value = Array.isArray(found) ? found.map(asString).join(',') : found;
    if (typeof value === 'boolean' || (typeof value === 'number' && Number.isFinite(value))) flags[path] = value;
    else if (typeof value === 'string' && WORDS.test(value)) flags[path] = value;
  }
  return flags;
}

export function sentTool(declaration: unknown, flags: Flags): SentTool {
  return { name: asString(dig(declaration, 'name')), description: asString(dig(declaration, 'description')), flags };
}
