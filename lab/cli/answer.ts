// What most commands do with the flags that they share.
import { printJson, warn } from '../report/terminal.ts';

export interface CommonFlags {
  cases?: string;
  results?: string;
  json?: boolean;
}

/** Where the results and the user's own cases are, as the API takes them. */
export function storeOptions({ results, cases }: CommonFlags): {
  results: string | undefined;
  casesDir: string | undefined;
  onWarning: typeof warn;
} {
  return { results, casesDir: cases, onWarning: warn };
}

/** Prints a value for a person. With --json it is one line, or a line for each item of an array. */
export function answer<T>({ json }: CommonFlags, value: T, printForPerson: (value: T) => void): void {
  if (json) [value].flat().forEach(printJson);
  else printForPerson(value);
}
