// What a newcomer waits for: `npm start` in a fresh clone with empty caches, against the same in the first release.
import assert from 'node:assert/strict';
import { lstatSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '../../lab/system/paths.ts';
import type { Workspace } from '../../lab/system/workspace.ts';
import { runCommand } from './command.ts';
import { compare, megabytes } from './compare.ts';
import { REFERENCE_COMMIT } from './reference.ts';

/** Compiler flags change how long SQLite takes, and the others are what `npm run bench` says about this checkout. */
const NOT_A_NEWCOMERS = /^(CFLAGS|CXXFLAGS|JOBS|npm_(package|lifecycle)_.*|npm_config_local_prefix)$/;

function bytesIn(folder: string): number {
  const entries = readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((name) =>
    lstatSync(join(folder, name)),
  );
  return entries.filter((entry) => entry.isFile()).reduce((sum, { size }) => sum + size, 0);
}

/** Gives the milliseconds that `npm start` takes in a fresh clone of a commit. */
async function coldStart(commit: string, folder: string): Promise<number> {
  const clone = join(folder, 'clone');
  const cache = join(folder, 'lab-cache');
  await runCommand(['git', 'clone', '--quiet', '--no-checkout', PACKAGE_ROOT, clone]);
  await runCommand(['git', 'checkout', '--quiet', '--detach', commit], { cwd: clone });

  const inherited = Object.entries(process.env).filter(([name]) => !NOT_A_NEWCOMERS.test(name));
  const env = { ...Object.fromEntries(inherited), MCP_LAB_CACHE: cache, npm_config_cache: join(folder, 'npm-cache') };
  const { ms, stderr } = await runCommand(['npm', 'start'], { cwd: clone, env });

  // The two commits export to different places, and both print a line for each result.
  assert.equal(stderr.match(/^\[\d\/9\] ✓ supported /gm)?.length, 9, stderr);
  const dependencies = megabytes(bytesIn(join(clone, 'node_modules')));
  const clients = megabytes(bytesIn(join(cache, 'clients')));
  console.log(
    `  ${commit}: 9 supported in ${Math.round(ms / 1000)} s. It installed ${dependencies} of dependencies and ${clients} of clients.`,
  );
  return ms;
}

export async function firstRun(workspace: Workspace): Promise<void> {
  await compare({
    name: `A cold npm start of HEAD, against one of ${REFERENCE_COMMIT}`,
    target: { cost: 0.4 },
    rounds: 1,
    warmUp: 0,
    lab: () => coldStart('HEAD', workspace.sandbox().dir),
    bare: () => coldStart(REFERENCE_COMMIT, workspace.sandbox().dir),
  });
}
