// A program that installs a version of better-sqlite3 into a folder. Where it fails, it prints why on stdout.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { installInto } from '../drivers/cache.ts';
import { npm } from '../drivers/installers/npm.ts';
import { isRunning, killGroup, OWN_GROUP } from '../system/processes.ts';
import { LabError, messageOf } from '../util/errors.ts';
import { sqliteIn } from './sqlite.ts';

const NAME = 'better-sqlite3';
const NODE_PREFIX = dirname(dirname(process.execPath));
const HAS_HEADERS = existsSync(join(NODE_PREFIX, 'include', 'node', 'node.h'));

const REMEDY =
  `Compiling it needs Python 3, make, a C++ compiler and the headers of Node ${process.version}. ` +
  `Where those are not in ${join(NODE_PREFIX, 'include', 'node')}, ` +
  'set npm_config_nodedir to a folder that has their include/node/node.h.';

/** Aborts on a signal, and when the lab that waits for this install has been killed. */
function interruption(): AbortSignal {
  const controller = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(name, () => controller.abort());
  const lab = process.ppid;
  setInterval(() => {
    if (!isRunning(lab)) controller.abort();
  }, 200).unref();
  return controller.signal;
}

/** The package's own script downloads a binary where it can, and otherwise compiles one. */
async function compile(folder: string, signal: AbortSignal): Promise<void> {
  const manifest = { private: true, dependencies: { [NAME]: '*' }, allowScripts: { [NAME]: true } };
  writeFileSync(join(folder, 'package.json'), JSON.stringify(manifest));
  const env = {
    // Optimising would make the wait three times as long.
    CFLAGS: '-O0',
    CXXFLAGS: '-O0',
    JOBS: 'max',
    // Without this, node-gyp downloads the headers from nodejs.org.
    ...(HAS_HEADERS && { npm_config_nodedir: NODE_PREFIX }),
    ...process.env,
    // The binary must fit the Node that runs the lab, which need not be the first on the PATH.
    PATH: [dirname(process.execPath), process.env.PATH].join(delimiter),
    // A compiler that is killed leaves its temporary files behind.
    TMPDIR: folder,
  };
  const line = `npm rebuild ${NAME} --prefix . --cache npm-cache --ignore-scripts=false --global=false`;
  // Ending npm alone would leave make and the compilers running, so they get a process group.
  const child = spawn(line, { ...OWN_GROUP, shell: true, cwd: folder, env, stdio: ['ignore', 'ignore', 'pipe'] });
  signal.addEventListener('abort', () => child.pid && killGroup(child.pid));
  const [log, [status]] = await Promise.all([text(child.stderr), once(child, 'close')]);
  if (status !== 0) {
    const cause = /gyp ERR! stack (.*)/.exec(log)?.[1] ?? log.trim();
    throw new LabError(`${cause}\n${REMEDY}`);
  }
  sqliteIn(folder);
}

const [version = '', target = ''] = process.argv.slice(2);
const signal = interruption();
console.error('Installing SQLite for the index of results. This happens once, and may take a minute.');
try {
  await installInto(target, async (folder) => {
    await npm.install({ name: NAME, version, install: {}, source: '', signal }, folder);
    await compile(folder, signal);
  });
} catch (error) {
  if (!signal.aborted) console.log(messageOf(error));
  process.exitCode = 1;
}
