// Where things are in a results folder. A client's id cannot begin with "_" or ".", so nothing collides.
import { mkdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { codeOf, UsageError } from '../util/errors.ts';

export const DEFAULT_RESULTS = 'results';
export const DEFINITIONS = '_cases';
export const RETRACTIONS = '_retractions';
export const VERDICTS = '_verdicts';
export const EQUIVALENCES = '_equivalences';
export const SCREENSHOTS = '_screenshots';
export const SERVERS = '_servers';
export const QUEUE = '_queue';
export const LOCAL = '.local';

export function runFile(results: string, client: string, run: string): string {
  return join(results, client, `${run}.jsonl`);
}

export function definitionFile(results: string, id: string, hash: string): string {
  return join(results, DEFINITIONS, id, `${hash}.json`);
}

export function screenshotFile(results: string, hash: string): string {
  return join(results, SCREENSHOTS, `${hash}.png`);
}

/** The folder for journals and the index, which belong to one machine and are never committed. */
export function localDir(results: string): string {
  const folder = join(results, LOCAL);
  mkdirSync(folder, { recursive: true });
  try {
    writeFileSync(join(folder, '.gitignore'), '*\n', { flag: 'wx' });
  } catch (error) {
    if (codeOf(error) !== 'EEXIST') throw error;
  }
  return folder;
}

/** Whether the folder is there. Something else in its place is an error. */
export function folderExists(results: string): boolean {
  try {
    if (statSync(results).isDirectory()) return true;
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return false;
    if (codeOf(error) !== 'ENOTDIR') throw error;
    throw new UsageError(`${results}: lies under a file, and results are a folder.`);
  }
  throw new UsageError(`${results}: is a file, and results are a folder.`);
}
