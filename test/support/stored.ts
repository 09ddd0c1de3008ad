// Reads and forges the files of a results folder.
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { withDigest } from '../../lab/store/result.ts';
import { resultFiles } from '../../lab/store/scan.ts';
import { jsonLines } from './lab.ts';

/** Every file that would be committed, by its path. */
export function filesOf(results: string): Record<string, string> {
  const names = readdirSync(results, { recursive: true, encoding: 'utf8' }).filter(
    (name) => !name.startsWith('.local') && statSync(join(results, name)).isFile(),
  );
  return Object.fromEntries(names.map((name) => [name, readFileSync(join(results, name), 'latin1')]));
}

/** Changes each record of a file, and gives it a fresh digest. */
export function rewriteRecords(file: string, change: (record) => object) {
  const records = jsonLines(readFileSync(file, 'utf8')).map(({ digest: _, ...record }) => withDigest(change(record)));
  writeFileSync(file, records.map((record) => `${JSON.stringify(record)}\n`).join(''));
}

export function rewriteResults(results: string, change: (result) => object) {
  for (const file of resultFiles(results)) rewriteRecords(join(results, file), change);
}
