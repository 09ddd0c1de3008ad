import { isObject } from '../../fixture-server/protocol/json.ts';

/** An object may hold more than the pattern names. Arrays and scalars must be equal, types included. */
export function matches(value: unknown, pattern: unknown): boolean {
  if (Array.isArray(pattern)) {
    return (
      Array.isArray(value) && value.length === pattern.length && pattern.every((each, i) => matches(value[i], each))
    );
  }
  if (!isObject(pattern)) return value === pattern;
  return isObject(value) && Object.entries(pattern).every(([key, each]) => matches(value[key], each));
}
