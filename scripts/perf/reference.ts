// The released commit, built, for the benchmarks that compare this checkout with it.
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { cacheDir } from '../../lab/system/folders.ts';
import { PACKAGE_ROOT } from '../../lab/system/paths.ts';
import { runCommand } from './command.ts';

export const REFERENCE_COMMIT = '38fcd43';

/** The folder that MCP_LAB_REFERENCE names, or else a clone in the lab's cache, which is built on first use. */
export async function builtReference(): Promise<string> {
  const given = process.env.MCP_LAB_REFERENCE;
  if (given) {
    if (existsSync(join(given, 'dist', 'lab', 'run'))) return resolve(given);
    throw new Error(`MCP_LAB_REFERENCE: ${given} is not a built checkout of ${REFERENCE_COMMIT}.`);
  }
  const folder = join(cacheDir(), `reference-${REFERENCE_COMMIT}`);
  if (existsSync(folder)) return folder;
  mkdirSync(cacheDir(), { recursive: true });
  const partial = mkdtempSync(`${folder}-partial-`);
  try {
    await runCommand(['git', 'clone', '--no-checkout', PACKAGE_ROOT, partial]);
    await runCommand(['git', 'checkout', REFERENCE_COMMIT], { cwd: partial });
    await runCommand([process.execPath, join('scripts', 'setup.mjs')], { cwd: partial });
    renameSync(partial, folder);
  } finally {
    rmSync(partial, { recursive: true, force: true });
  }
  return folder;
}
