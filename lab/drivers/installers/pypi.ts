import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { cacheDir } from '../../system/folders.ts';
import { PYTHON } from '../../system/programs.ts';
import { type Installer, runTool } from './installer.ts';

const toolchain = {
  program: PYTHON,
  remedy: 'Install Python 3.10 or later, with pip: https://www.python.org/downloads/',
};

let found: string[] | undefined;

/** The interpreter's own path and its version. A version manager's shim would look for it in the test's empty home. */
export function python(): string[] {
  const script = 'import sys; print(sys.executable); print(sys.implementation.cache_tag)';
  found ??= spawnSync(PYTHON, ['-c', script], { encoding: 'utf8' }).stdout?.trim().split(/\r?\n/) ?? [];
  return found;
}

function pip(args: string[], signal: AbortSignal | undefined): Promise<string> {
  return runTool(
    toolchain,
    ['-mpip', ...args, '--cache-dir', join(cacheDir(), 'pip'), '--disable-pip-version-check', '--no-input'],
    { signal },
  );
}

export const pypi: Installer = {
  toolchain,
  resolve: async (name, tag, signal) =>
    tag === 'latest' ? /\(([^)]+)\)/.exec(await pip(['index', 'versions', name], signal))?.[1] : undefined,
  versions: async (name, signal) =>
    /^Available versions: (.*)/m
      .exec(await pip(['index', 'versions', name], signal))?.[1]
      ?.trim()
      .split(', ') ?? [],
  variant: (install) => [install.with, python()[1]],
  async install({ name, version, install, signal }, folder) {
    const packages = Object.entries({ ...install.with, [name]: version }).map((each) => each.join('=='));
    // Wheels alone, so that no package's own code runs during the install.
    await pip(['install', '--quiet', '--only-binary=:all:', '--target', join(folder, 'site'), ...packages], signal);
  },
};
