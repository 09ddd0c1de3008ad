import { existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import spawn from 'cross-spawn';
import semver from 'semver';
import { tryParse } from '../../fixture-server/json.ts';
import { codeOf, LabError } from '../errors.ts';
import { cacheDir, isRunning } from '../platform.ts';

const INSTALL_TIMEOUT_MS = 10 * 60_000;

/** Runs the user's npm, with their registry settings, but with its cache and logs inside the lab's cache. */
function npm(args: string[], cwd: string, signal: AbortSignal | undefined): Promise<string> {
  const own = ['--cache', join(cacheDir(), 'npm'), '--no-update-notifier', '--loglevel=error', '--global=false'];
  return new Promise((resolve, reject) => {
    const child = spawn('npm', [...args, ...own], {
      cwd,
      signal,
      timeout: INSTALL_TIMEOUT_MS,
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    const output = { stdout: '', stderr: '' };
    for (const stream of ['stdout', 'stderr'] as const) {
      child[stream]?.setEncoding('utf8').on('data', (text) => {
        output[stream] += text;
      });
    }
    child.on('error', (error) => reject(codeOf(error) === 'ENOENT' ? new LabError('npm is not on PATH.') : error));
    child.on('close', (status, endedBy) => {
      if (status === 0) return resolve(output.stdout);
      const lines = output.stderr.split('\n').map((line) => line.replace(/^npm (error|ERR!) ?/, '').trim());
      const said = lines.filter(Boolean).slice(0, 3).join('; ');
      reject(new LabError(`npm ${args[0]} failed: ${said || `it ended with ${endedBy ?? `status ${status}`}`}`));
    });
  });
}

function packageDir(name: string): string {
  return join(cacheDir(), 'clients', name.replace('/', '+'));
}

/** An exact version for a version or a tag such as `latest`. */
export async function resolveVersion(name: string, wanted: string, signal?: AbortSignal): Promise<string> {
  const exact = semver.valid(wanted);
  if (exact) return exact;
  mkdirSync(cacheDir(), { recursive: true });
  // Asking npm to install the tag would not do: it prefers an older release that fits this Node.
  const found = [tryParse(await npm(['view', `${name}@${wanted}`, 'version', '--json'], cacheDir(), signal))].flat();
  const [newest] = semver.rsort(found.flatMap((version) => semver.valid(String(version)) ?? []));
  if (!newest) throw new LabError(`${name} has no version "${wanted}".`);
  return newest;
}

export function installedVersions(name: string): string[] {
  const folder = packageDir(name);
  return existsSync(folder) ? semver.sort(readdirSync(folder).filter((version) => semver.valid(version))) : [];
}

/** The `node_modules` in which a version is, or will be, installed. */
export function packagesOf(name: string, version: string): string {
  return join(packageDir(name), version, 'node_modules');
}

/**
 * Installs into a folder of its own and then renames it, so that two labs may install at once and a
 * half-finished install is never taken for a whole one. `check` throws to reject what was installed.
 */
export async function install(
  name: string,
  version: string,
  check: (packages: string) => void,
  signal?: AbortSignal,
): Promise<void> {
  const target = dirname(packagesOf(name, version));
  const parent = dirname(target);
  mkdirSync(parent, { recursive: true });
  for (const entry of readdirSync(parent)) {
    const owner = /^\.partial-(\d+)-/.exec(entry)?.[1];
    if (owner && !isRunning(Number(owner)))
      rmSync(join(parent, entry), { recursive: true, force: true, maxRetries: 3 });
  }
  const partial = mkdtempSync(join(parent, `.partial-${process.pid}-`));
  try {
    writeFileSync(join(partial, 'package.json'), '{"private":true}\n');
    const flags = [
      '--ignore-scripts',
      '--include=optional',
      '--save-exact',
      '--no-audit',
      '--no-fund',
      '--dry-run=false',
    ];
    await npm(['install', `${name}@${version}`, '--prefix', partial, ...flags], partial, signal);
    check(join(partial, 'node_modules'));
    renameSync(partial, target);
  } catch (error) {
    if (!existsSync(join(target, 'node_modules'))) throw error;
  } finally {
    rmSync(partial, { recursive: true, force: true, maxRetries: 3 });
  }
}
