// Installs the package outside the checkout as a user would, and runs it there.
// `--git` installs the last commit from a git URL in place of a packed file.
import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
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

try {
  const [project, work, home, temp] = [folder('a project'), folder('work'), folder('home'), folder('tmp')];
  const source = process.argv.includes('--git')
    ? `git+${pathToFileURL(PACKAGE_ROOT)}`
    : join(scratch, execute('npm', ['pack', '--silent', '--pack-destination', scratch], PACKAGE_ROOT).trim());
  writeFileSync(join(project, 'package.json'), '{"private":true,"allowScripts":{"better-sqlite3":true}}');
  execute('npm', ['install', '--no-audit', '--no-fund', source], project);

  const before = snapshot(project);
  const userconfig = execute('npm', ['config', 'get', 'userconfig'], work).trim();
  const env = {
    ...process.env,
    MCP_LAB_CACHE: cacheDir(),
    npm_config_userconfig: userconfig,
    HOME: home,
    TMPDIR: temp,
  };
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
  cpSync(join(project, 'node_modules', 'mcp-compat-lab', 'docs', 'example'), example, { recursive: true });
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
