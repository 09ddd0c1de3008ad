// Installs the package outside the checkout as a user would, and runs it there.
// npm is not told where Node's headers are, so with registries alone the lab has to get SQLite by itself.
// `--git` installs the last commit from a git URL in place of a packed file.
import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import spawn from 'cross-spawn';
import { cacheDir } from '../lab/system/folders.ts';
import { PACKAGE_ROOT } from '../lab/system/paths.ts';

function execute(command: string, args: string[], cwd: string, env: NodeJS.ProcessEnv = process.env, exit = 0): string {
  const { status, stdout, error } = spawn.sync(command, args, {
    cwd,
    env,
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  assert.equal(status, exit, `${command} ${args.join(' ')} failed: ${error ?? stdout}`);
  return stdout;
}

function snapshot(folder: string): string {
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort();
  const stamps = names.map((name) => `${name} ${statSync(join(folder, name)).mtimeMs}`);
  return createHash('sha256').update(stamps.join('\n')).digest('hex');
}

const scratch = mkdtempSync(join(tmpdir(), 'lab-package-'));
function folder(name: string): string {
  mkdirSync(join(scratch, name));
  return join(scratch, name);
}

/** The user's environment and npm settings, less any that says where Node's headers are. */
function withoutNodedir(): NodeJS.ProcessEnv {
  const original = execute('npm', ['config', 'get', 'userconfig'], scratch).trim();
  const settings = existsSync(original) ? readFileSync(original, 'utf8') : '';
  const userconfig = join(scratch, 'npmrc');
  writeFileSync(userconfig, settings.replace(/^\s*nodedir\s*=.*$/gm, ''), { mode: 0o600 });
  const kept = Object.entries(process.env).filter(([name]) => !/^npm_config_(nodedir|userconfig)$/i.test(name));
  const env = { ...Object.fromEntries(kept), npm_config_userconfig: userconfig };
  const nodedir = execute('npm', ['config', 'get', 'nodedir'], scratch, env).trim();
  assert.equal(nodedir, 'undefined', "npm's global configuration sets nodedir, so this check would prove too little.");
  return env;
}

/** A cache that has the clients of the usual one, but no SQLite. */
function cacheOfClients(): string {
  const cache = folder('cache');
  const clients = join(cacheDir(), 'clients');
  mkdirSync(clients, { recursive: true });
  symlinkSync(clients, join(cache, 'clients'), 'junction');
  return cache;
}

try {
  const [project, work, home, temp] = [folder('a project'), folder('work'), folder('home'), folder('tmp')];
  const source = process.argv.includes('--git')
    ? `git+${pathToFileURL(PACKAGE_ROOT)}`
    : join(scratch, execute('npm', ['pack', '--silent', '--pack-destination', scratch], PACKAGE_ROOT).trim());
  writeFileSync(join(project, 'package.json'), '{"private":true,"allowScripts":{"better-sqlite3":true}}');
  const userEnv = withoutNodedir();
  execute('npm', ['install', '--no-audit', '--no-fund', source], project, userEnv);
  const installed = join(project, 'node_modules', 'mcp-compat-lab');
  const { exports } = JSON.parse(readFileSync(join(installed, 'package.json'), 'utf8'));
  for (const { types } of [exports['.'], exports['./support']])
    assert(existsSync(join(installed, types)), `The package lacks ${types}.`);

  const before = snapshot(project);
  const env = { ...userEnv, MCP_LAB_CACHE: cacheOfClients(), HOME: home, TMPDIR: temp };
  const bin = join(project, 'node_modules', '.bin', 'mcp-lab');
  const lab = (...args: string[]): string => execute(bin, args, work, env);
  console.log(lab('run'));
  console.log(lab('verify'));
  assert.equal(lab('matrix', '--json').trim().split('\n').length, 9);
  const { results } = JSON.parse(readFileSync(join(work, 'compat.json'), 'utf8'));
  assert.deepEqual(
    results.map(({ status }: { status: string }) => status),
    Array(9).fill('supported'),
  );
  const api = "import { loadCases } from 'mcp-compat-lab'; console.log(loadCases({ patterns: ['tools/call'] })[0].id)";
  assert.equal(execute(process.execPath, ['--input-type=module', '-e', api], project).trim(), 'tools/call');
  const lookup = "import { support } from 'mcp-compat-lab/support'; console.log(support('codex', 'tools/call').status)";
  assert.equal(execute(process.execPath, ['--input-type=module', '-e', lookup], project).trim(), 'supported');
  console.log(lab('site'));

  const example = folder('example');
  cpSync(join(installed, 'docs', 'example'), example, { recursive: true });
  const gate = (exit: number): string => execute(bin, ['run'], example, env, exit);
  assert.match(gate(0), /The gate passed on 5 cells\./);
  writeFileSync(join(example, 'settings.json'), '{ "firstBlockOnly": true }');
  const red = gate(1);
  console.log(red);
  assert.match(red, /results\/multiple-blocks stdio: supported → partial\n.*it was not passed on/);

  assert.deepEqual(readdirSync(work).sort(), ['compat.json', 'matrix.json', 'results', 'site']);
  assert.deepEqual([...readdirSync(home), ...readdirSync(temp)], [], 'The lab left files outside its folders.');
  assert.equal(snapshot(project), before, 'The lab wrote into its own package.');
  console.log('The installed package runs, and writes only to the working folder and the cache.');
} finally {
  rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
}
