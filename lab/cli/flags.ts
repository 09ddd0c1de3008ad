// The options that several commands have.
import { InvalidArgumentError } from 'commander';

export function each(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function number(value: string): number {
  if (value.trim() === '' || !Number.isFinite(Number(value))) throw new InvalidArgumentError('It must be a number.');
  return Number(value);
}

export function port(value: string): number {
  if (!/^\d+$/.test(value) || Number(value) > 65535) throw new InvalidArgumentError('It must be from 0 to 65535.');
  return Number(value);
}

export function shard(value: string): { index: number; count: number } {
  const [, index, count] = /^(\d+)\/(\d+)$/.exec(value) ?? [];
  if (!index) throw new InvalidArgumentError('It must be K/N, such as 2/4 for the second of four shards.');
  return { index: Number(index), count: Number(count) };
}

export const REPOSITORY = [
  '--repository <url>',
  "where disputes are filed (default: the working folder's GitHub remote)",
] as const;
export const RESULTS = ['--results <dir>', 'the results folder (default: results)'] as const;
export const CASES = ['--cases <dir>', 'a folder of your own cases'] as const;
export const CASE = ['--case <glob>', 'only these cases; may be repeated', each] as const;
export const JUNIT = ['--junit <file>', 'write a JUnit XML report'] as const;
export const RESULT_ID = "the result's id, or the start of it";
export const JSON_REPORT = ['--json', 'print the report as one object'] as const;
