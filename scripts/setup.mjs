// Brings a checkout's dependencies and its build up to date, and does nothing when they are.
// Plain JavaScript with built-ins only, because it runs before anything is installed or compiled.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { chmodSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

process.chdir(dirname(dirname(fileURLToPath(import.meta.url))));

/**
 * Output goes to stderr, so that `npm start -- --json` and `npm pack --json` stay parseable.
 * @param {string} line
 * @param {NodeJS.ProcessEnv} env
 * @returns {void}
 */
function shell(line, env = process.env) {
  const { status } = spawnSync(line, { shell: true, stdio: ['ignore', 2, 2], env });
  if (status !== 0) process.exit(3);
}

/**
 * @param {string[]} files
 * @returns {string}
 */
function fingerprint(files) {
  const hash = createHash('sha256');
  for (const file of files) hash.update(file).update(readFileSync(file));
  return hash.digest('hex');
}

/**
 * @param {string} stampFile
 * @param {string} wanted
 * @param {() => void} work
 * @returns {void}
 */
function unlessDone(stampFile, wanted, work) {
  if (existsSync(stampFile) && readFileSync(stampFile, 'utf8') === wanted) return;
  work();
  writeFileSync(stampFile, wanted);
}

/** @returns {void} */
function install() {
  // After the user's own `npm ci`, everything is there and only the stamp is not.
  const whole = spawnSync('npm ls --include=dev --depth=0', { shell: true, stdio: 'ignore' }).status === 0;
  const probe = ['-e', "new (require('better-sqlite3'))(':memory:')"];
  if (whole && spawnSync(process.execPath, probe, { stdio: 'ignore' }).status === 0) return;
  console.error('Installing dependencies. Where SQLite has to be compiled, this takes a few minutes.');
  // With Node's own headers at hand, that compilation needs no download.
  const prefix = dirname(dirname(process.execPath));
  const headers = existsSync(join(prefix, 'include', 'node', 'node.h')) ? { npm_config_nodedir: prefix } : {};
  shell('npm ci --include=dev --no-audit --no-fund', { ...process.env, ...headers });
}

/** @returns {void} */
function build() {
  console.error('Building.');
  rmSync('dist', { recursive: true, force: true });
  for (const project of ['.', 'lab/site/browser'])
    shell(`"${process.execPath}" node_modules/typescript/bin/tsc -p ${project}`);
  chmodSync('dist/lab/cli/main.js', 0o755);
}

if (!process.argv.includes('--build-only')) {
  unlessDone('node_modules/.installed', `${fingerprint(['package-lock.json'])} ${process.versions.modules}`, install);
}
/** @type {string[]} */
const folders = JSON.parse(readFileSync('tsconfig.json', 'utf8')).include;
const sources = folders
  .flatMap((folder) => readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((name) => join(folder, name)))
  .filter((file) => /(?<!\.test)\.c?tsx?$/.test(file));
unlessDone('dist/.built', fingerprint(['tsconfig.json', ...sources.sort()]), build);
