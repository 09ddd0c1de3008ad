import { createRequire } from 'node:module';
import type Sqlite from 'better-sqlite3';
import { LabError, messageOf } from '../util/errors.ts';

export function loadSqlite(): typeof Sqlite {
  try {
    const Database: typeof Sqlite = createRequire(import.meta.url)('better-sqlite3');
    new Database(':memory:').close();
    return Database;
  } catch (error) {
    const cause = messageOf(error).split('\n')[0];
    throw new LabError(
      `The index needs better-sqlite3, which did not load (${cause}). Run "npm rebuild better-sqlite3".`,
    );
  }
}
