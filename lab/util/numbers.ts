// The checks of the numbers that commands take, so that each refuses a bad one in the same words.
import { UsageError } from './errors.ts';

export function checkCount(flag: string, count: number, most = Infinity): void {
  if (Number.isInteger(count) && count >= 1 && count <= most) return;
  throw new UsageError(`${flag} must be a whole number${most === Infinity ? ', 1 or more' : ` from 1 to ${most}`}.`);
}

export function checkTimeout(seconds: number, most: number): void {
  if (!(seconds > 0 && seconds <= most))
    throw new UsageError(`--timeout must be a number of seconds above 0, and at most ${most}.`);
}
