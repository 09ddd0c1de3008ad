import { randomBytes } from 'node:crypto';
import { customAlphabet } from 'nanoid';

/** Lower-case letters and digits: safe in a file name, a URL and a shell on every system. */
export const randomId: (length?: number) => string = customAlphabet('0123456789abcdefghijklmnopqrstuvwxyz', 12);

/** It begins with a letter, so that no client takes it for a number. */
export function randomNonce(): string {
  return `n${randomId(15)}`;
}

export function randomSecret(): string {
  return randomBytes(16).toString('hex');
}
