// better-sqlite3 is an optional dependency, because npm cannot compile it where Node's headers cannot be downloaded.
// Where npm left no working copy, the lab installs one into its cache when it first needs it.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import type Sqlite from 'better-sqlite3';
import { cacheDir } from '../system/folders.ts';
import { compiled, PACKAGE_ROOT } from '../system/paths.ts';
import { LabError, messageOf } from '../util/errors.ts';

/** Loads the copy that a folder's node_modules has. Its native part loads only when a database is opened. */
export function sqliteIn(folder: string): typeof Sqlite {
  const Database: typeof Sqlite = createRequire(join(folder, 'package.json'))('better-sqlite3');
  new Database(':memory:').close();
  return Database;
}

/** The index is read synchronously, so the install is a process of its own that this one waits for. */
function install(version: string, folder: string): void {
  const program = compiled('lab', 'store', 'sqlite-install.ts');
  const { status, stdout } = spawnSync(process.execPath, [program, version, folder], {
    stdio: ['ignore', 'pipe', 'inherit'],
    encoding: 'utf8',
  });
  if (status !== 0) throw new LabError(`SQLite could not be installed. ${stdout?.trim() || 'It was interrupted.'}`);
}

function cachedSqlite(): typeof Sqlite {
  const manifest = JSON.parse(readFileSync(join(PACKAGE_ROOT, 'package.json'), 'utf8'));
  const version: string = manifest.optionalDependencies['better-sqlite3'];
  const build = `${version}-abi${process.versions.modules}-${process.platform}-${process.arch}`;
  const folder = join(cacheDir(), 'sqlite', build);
  if (!existsSync(folder)) install(version, folder);
  try {
    return sqliteIn(folder);
  } catch (error) {
    const cause = messageOf(error).split('\n')[0];
    throw new LabError(`${folder}: SQLite did not load (${cause}). Remove the folder, and the lab installs it again.`);
  }
}

export function loadSqlite(): typeof Sqlite {
  try {
    return sqliteIn(PACKAGE_ROOT);
  } catch {
    return cachedSqlite();
  }
}
