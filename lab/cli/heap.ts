import { setFlagsFromString } from 'node:v8';

/**
 * For a command that reads every result. On a large machine V8 lets the heap grow to four times what is in use before it
 * collects, which doubles such a command's memory and saves it little time.
 */
export function limitHeapGrowth(): void {
  setFlagsFromString('--heap-growing-percent=20');
}
