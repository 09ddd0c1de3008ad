import { UsageError } from '../util/errors.ts';

function variable(text: string): [string, string] {
  const [, name, given] = /^(\w[\w.-]*)(?:=(.*))?$/s.exec(text) ?? [];
  if (!name) throw new UsageError('--env takes NAME or NAME=VALUE.');
  const value = given ?? process.env[name];
  if (value === undefined) throw new UsageError(`--env ${name}: that variable is not set.`);
  return [name, value];
}

/** The values of `--env`. A bare name takes its value from the caller's own environment. */
export function variablesOf(flags: string[] = []): Record<string, string> {
  return Object.fromEntries(flags.map(variable));
}
