// Brings a checkout's dependencies and its build up to date, and does nothing when they are.
// Plain JavaScript with built-ins only, because it runs before anything is installed or compiled.
// The argument is one of the goals at the end of this file, by default "all".
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

process.chdir(dirname(dirname(fileURLToPath(import.meta.url))));

const FAILED = 3;

/** Holds TypeScript where the other development tools are not installed. */
const COMPILER_FOLDER = 'node_modules/.compiler';

/** No install script runs, so SQLite is compiled only for the goal that asks for it. */
const NPM_FLAGS = '--ignore-scripts --dry-run=false --no-audit --no-fund --loglevel=error';

/**
 * Output goes to stderr, so that `npm start -- --json` and `npm pack --json` stay parseable.
 * @param {string} line
 * @param {NodeJS.ProcessEnv} env
 * @returns {void}
 */
function shell(line, env = process.env) {
  const { status } = spawnSync(line, { shell: true, stdio: ['ignore', 2, 2], env });
  if (status !== 0) process.exit(FAILED);
}

/**
 * @param {string} line
 * @returns {boolean}
 */
function succeeds(line) {
  return spawnSync(line, { shell: true, stdio: 'ignore' }).status === 0;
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
function installEverything() {
  unlessDone('node_modules/.installed-everything', fingerprint(['package-lock.json']), () => {
    // After the user's own `npm ci` only the stamp is missing, unless npm dropped a SQLite that it could not compile.
    if (existsSync('node_modules/better-sqlite3') && succeeds('npm ls --include=dev --depth=0')) return;
    console.error('Installing the dependencies and the development tools.');
    shell(`npm ci --include=dev --include=optional ${NPM_FLAGS}`);
  });
}

/**
 * Installs the "dependencies" of package.json and the compiler. The lab gets the optional SQLite when it first needs it.
 * @returns {void}
 */
function installForRunning() {
  const hasDevelopmentTools = existsSync('node_modules/typescript');
  if (hasDevelopmentTools) {
    // The smaller install would remove them, and the next `npm test` would have to fetch them again.
    installEverything();
    return;
  }
  unlessDone('node_modules/.installed-for-running', fingerprint(['package-lock.json']), () => {
    console.error('Installing the dependencies.');
    shell(`npm ci --omit=dev --omit=optional ${NPM_FLAGS}`);
    const { version } = JSON.parse(readFileSync('package-lock.json', 'utf8')).packages['node_modules/typescript'];
    mkdirSync(COMPILER_FOLDER);
    shell(`npm install typescript@${version} --prefix ${COMPILER_FOLDER} ${NPM_FLAGS}`);
  });
}

/**
 * Tests use empty caches and benchmarks want an optimised build, so neither can use the copy in the lab's cache.
 * @returns {void}
 */
function compileSqlite() {
  /** @returns {boolean} */
  const loads = () => succeeds(`"${process.execPath}" -e "new (require('better-sqlite3'))(':memory:')"`);
  if (loads()) return;
  console.error('Installing SQLite. Where it has to be compiled, this takes a minute or two.');
  // With Node's own headers at hand, that compilation needs no download.
  const prefix = dirname(dirname(process.execPath));
  const headers = existsSync(join(prefix, 'include', 'node', 'node.h')) ? { npm_config_nodedir: prefix } : {};
  shell('npm rebuild better-sqlite3 --foreground-scripts', { JOBS: 'max', ...headers, ...process.env });
  if (loads()) return;
  console.error("SQLite did not compile. It needs Python, make, a C++ compiler and Node's headers: see the log above.");
  process.exit(FAILED);
}

/** @returns {string[]} */
function sourceFiles() {
  /** @type {string[]} */
  const folders = JSON.parse(readFileSync('tsconfig.json', 'utf8')).include;
  return folders
    .flatMap((folder) => readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((name) => join(folder, name)))
    .filter((file) => /(?<!\.test)\.c?tsx?$/.test(file))
    .sort();
}

/**
 * Compiles each file by itself and checks no types, which `npm run typecheck` does. All JavaScript in dist comes from
 * here, so a host has the same hash in a checkout and in the package.
 * @returns {void}
 */
function build() {
  const sources = sourceFiles();
  unlessDone('dist/.built', fingerprint(['tsconfig.json', 'scripts/setup.mjs', ...sources]), () => {
    console.error('Building.');
    rmSync('dist', { recursive: true, force: true });
    // From this folder, Node also finds the TypeScript of a full install.
    /** @type {typeof import('typescript')} */
    const typescript = createRequire(resolve(COMPILER_FOLDER, 'index.js'))('typescript');
    const { compilerOptions } = JSON.parse(readFileSync('tsconfig.json', 'utf8'));
    for (const fileName of sources) {
      // A file that is compiled by itself cannot learn its kind of module from package.json.
      const module = fileName.endsWith('.cts') ? 'CommonJS' : 'ESNext';
      const { outputText, diagnostics = [] } = typescript.transpileModule(readFileSync(fileName, 'utf8'), {
        fileName,
        compilerOptions: { ...compilerOptions, module, esModuleInterop: true },
        reportDiagnostics: true,
      });
      for (const { messageText } of diagnostics)
        console.error(`${fileName}: ${typescript.flattenDiagnosticMessageText(messageText, '\n')}`);
      if (diagnostics.length > 0) process.exit(FAILED);
      const output = join('dist', fileName).replace(/\.(c?)tsx?$/, '.$1js');
      mkdirSync(dirname(output), { recursive: true });
      writeFileSync(output, outputText);
    }
    chmodSync('dist/lab/cli/main.js', 0o755);
  });
}

/** @returns {void} */
function writeDeclarations() {
  unlessDone('dist/.declared', readFileSync('dist/.built', 'utf8'), () => {
    console.error('Writing the type declarations.');
    shell(`"${process.execPath}" node_modules/typescript/bin/tsc --noCheck --emitDeclarationOnly`);
  });
}

/** @type {Record<string, (() => void)[]>} */
const GOALS = {
  run: [installForRunning, build],
  tools: [installEverything],
  all: [installEverything, compileSqlite, build],
  // npm asks for this one at the end of an install of its own, so it must not start another.
  package: [build, writeDeclarations],
};

const goal = process.argv[2] ?? 'all';
const steps = GOALS[goal];
if (!steps) {
  console.error(`There is no goal "${goal}". Choose one of: ${Object.keys(GOALS).join(', ')}.`);
  process.exit(2);
}
for (const step of steps) step();
