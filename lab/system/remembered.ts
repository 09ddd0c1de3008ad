// Reading every case and driver takes most of a short command's time, so what is made of them is kept in the cache.
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { digestOf } from '../util/digest.ts';
import { replaceFile } from './files.ts';
import { cacheDir } from './folders.ts';
import { PACKAGE_ROOT } from './paths.ts';

/** The lab's data, and the code that reads it. */
const FOLDERS = ['cases', 'clients', 'dist/clients', 'dist/fixture-server', 'dist/lab'];

function stamp(): string {
  const files = FOLDERS.flatMap((folder) =>
    readdirSync(join(PACKAGE_ROOT, folder), { recursive: true, encoding: 'utf8' }).map((name) =>
      join(PACKAGE_ROOT, folder, name),
    ),
  );
  // npm gives every packed file the same time of modification, so it is the time of the last change of any kind.
  return digestOf(files.map((file) => [file, statSync(file).ctimeMs]));
}

/** What `make` gives, which must depend on the package's own files alone. A cache that cannot be used is passed over. */
export function remembered<T>(name: string, make: () => T): T {
  if (!import.meta.url.endsWith('.js')) return make();
  const folder = join(cacheDir(), 'remembered');
  const [file, now] = [join(folder, `${name}-${digestOf(PACKAGE_ROOT).slice(0, 10)}`), stamp()];
  try {
    const [then, value] = deserialize(readFileSync(file));
    if (then === now) return value;
  } catch {
    // It is not there yet, or is damaged.
  }
  const value = make();
  try {
    replaceFile(file, [serialize([now, value])]);
  } catch {
    // The next command works it out again.
  }
  return value;
}
