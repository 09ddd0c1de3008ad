import type { JsonObject } from './json.ts';

export function textResult(text: string): JsonObject {
  return { content: [{ type: 'text', text }] };
}

/** A result that tells the model why the fixture kept its reply back. */
export function errorResult(text: string): JsonObject {
  return { ...textResult(text), isError: true };
}
