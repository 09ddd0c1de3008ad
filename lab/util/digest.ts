import { createHash } from 'node:crypto';
import canonicalize from 'canonicalize';

/** RFC 8785 canonical JSON. The package's types describe a default export that its CommonJS file lacks. */
export const canonical = canonicalize as unknown as (value: unknown) => string;

/** SHA-256, in hex, of a value's canonical JSON. */
export function digestOf(value: unknown): string {
  return createHash('sha256').update(canonical(value)).digest('hex');
}

/** Undefined for what the lab cannot have stored: a number past the largest, or data nested too deeply to walk. */
export function tryDigest(value: unknown): string | undefined {
  try {
    return digestOf(value);
  } catch {
    return undefined;
  }
}
