import { isObject, tryParse } from '../../fixture-server/protocol/json.ts';

/** The default of Rust's serde_json, and so of the clients that are built on it. */
export const MAX_DEPTH = 128;

/** Stands for whatever lay deeper. */
export const TOO_DEEP = '⟦nested too deeply⟧';

function prune(value: unknown, room: number): void {
  if (!isObject(value) && !Array.isArray(value)) return;
  const holder = value as Record<string, unknown>;
  for (const key of Object.keys(holder)) {
    if (room > 1) prune(holder[key], room - 1);
    else if (typeof holder[key] === 'object' && holder[key] !== null) holder[key] = TOO_DEEP;
  }
}

/** Like `tryParse`, but what it gives is shallow enough for any recursive code. */
export function parseBounded(text: string): unknown {
  const value = tryParse(text);
  prune(value, MAX_DEPTH);
  return value;
}
