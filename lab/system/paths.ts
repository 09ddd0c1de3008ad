import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const above = join(dirname(fileURLToPath(import.meta.url)), '..', '..');

/** The package's own folder, whether this module runs from source or from `dist`. */
export const PACKAGE_ROOT = existsSync(join(above, 'package.json')) ? above : dirname(above);

/** A vendor's project file, which is looked for in the working folder. */
export const PROJECT_FILE = 'mcp-lab.yaml';

export const LAB_VERSION: string = JSON.parse(readFileSync(join(PACKAGE_ROOT, 'package.json'), 'utf8')).version;

/** The compiled form of a program that runs as a process of its own. */
export function compiled(...path: string[]): string {
  return join(PACKAGE_ROOT, 'dist', ...path).replace(/\.(c?)ts$/, '.$1js');
}
