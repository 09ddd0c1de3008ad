import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { cacheDir } from '../../system/folders.ts';
import { PYTHON } from '../../system/programs.ts';
import { messageOf } from '../../util/errors.ts';
import { type Installer, MissingToolchain, type PackageRequest, runTool } from './installer.ts';

const toolchain = {
  program: PYTHON,
  remedy: 'Install Python 3.10 or later, with pip: https://www.python.org/downloads/',
};

const FLAGS = ['--disable-pip-version-check', '--no-input'];

let found: string[] | undefined;

/** The interpreter's own path and its version. A version manager's shim would look for it in the test's empty home. */
export function python(): { path: string | undefined; version: string | undefined } {
  const script = 'import sys; print(sys.executable); print(sys.implementation.cache_tag)';
  found ??= spawnSync(PYTHON, ['-c', script], { encoding: 'utf8' }).stdout?.trim().split(/\r?\n/) ?? [];
  return { path: found[0], version: found[1] };
}

function pip(args: string[], signal: AbortSignal | undefined): Promise<string> {
  return runTool(toolchain, ['-mpip', ...args, '--cache-dir', join(cacheDir(), 'pip'), ...FLAGS], { signal });
}

function installArguments({ name, version, install }: PackageRequest): string[] {
  const packages = Object.entries({ ...install.with, [name]: version }).map(([each, wanted]) =>
    wanted === 'latest' ? each : `${each}==${wanted}`,
  );
  // With wheels alone, no package's own code runs during the install.
  return ['install', '--quiet', ...(install.scripts ? [] : ['--only-binary=:all:']), ...packages];
}

/**
 * Installs into a virtual environment, whose programs run as they are but cannot be moved. pip has `isolatedEnv` in
 * place of the user's environment. Gives the folder of the programs, and the version that was installed.
 */
export async function installInVenv(
  request: PackageRequest,
  folder: string,
  isolatedEnv: Record<string, string>,
): Promise<{ programs: string; version: string }> {
  const options = { cwd: folder, signal: request.signal, env: isolatedEnv };
  const venv = join(folder, 'venv');
  await runTool({ ...toolchain, program: python().path ?? PYTHON }, ['-m', 'venv', venv], options).catch((error) => {
    throw new MissingToolchain(`it needs Python's venv module. ${messageOf(error)}`);
  });
  const programs = join(venv, existsSync(join(venv, 'Scripts')) ? 'Scripts' : 'bin');
  const venvPip = { ...toolchain, program: join(programs, 'pip') };
  await runTool(venvPip, [...installArguments(request), ...FLAGS], options);
  const shown = await runTool(venvPip, ['show', request.name], options);
  return { programs, version: /^Version: (\S+)/m.exec(shown)?.[1] ?? request.version };
}

export const pypi: Installer = {
  toolchain,
  resolve: async (name, tag, signal) =>
    tag === 'latest' ? /\(([^)]+)\)/.exec(await pip(['index', 'versions', name], signal))?.[1] : undefined,
  async versions(name, signal) {
    const listed = /^Available versions: (.*)/m.exec(await pip(['index', 'versions', name], signal))?.[1];
    return listed?.trim().split(', ') ?? [];
  },
  variant: (install) => [install.with, python().version],
  async install(request, folder) {
    await pip([...installArguments(request), '--target', join(folder, 'site')], request.signal);
  },
};
