import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import semver from 'semver';
import { asArray, dig, tryParse } from '../../../fixture-server/protocol/json.ts';
import { cacheDir } from '../../system/folders.ts';
import { type Installer, runTool } from './installer.ts';

const toolchain = {
  program: 'micromamba',
  remedy: 'Install it: https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html',
};

/** The settings in the user's real home, such as a proxy or a mirror. micromamba refuses a file that is not there. */
function userSettings(): Record<string, string> {
  const files = Object.entries({ CONDARC: join(homedir(), '.condarc'), MAMBARC: join(homedir(), '.mambarc') });
  return Object.fromEntries(files.filter(([name, path]) => !process.env[name] && existsSync(path)));
}

function micromamba(args: string[], signal: AbortSignal | undefined): Promise<string> {
  const root = join(cacheDir(), 'conda');
  // micromamba notes every environment under HOME, so it is given one inside the cache.
  return runTool(toolchain, [...args, '--override-channels', '-c', 'conda-forge'], {
    signal,
    env: { ...process.env, ...userSettings(), MAMBA_ROOT_PREFIX: root, HOME: root },
  });
}

async function versions(name: string, signal?: AbortSignal): Promise<string[]> {
  const found = asArray(dig(tryParse(await micromamba(['search', name, '--json'], signal)), 'result', 'pkgs'));
  return found.flatMap((each) => semver.valid(String(dig(each, 'version'))) ?? []);
}

/** For programs that are one self-contained binary, since the environment is moved once it is made. */
export const conda: Installer = {
  toolchain,
  resolve: async (name, tag, signal) => (tag === 'latest' ? semver.rsort(await versions(name, signal))[0] : undefined),
  versions,
  async install({ name, version, signal }, folder) {
    await micromamba(['create', '--yes', '--prefix', join(folder, 'env'), `${name}==${version}`], signal);
  },
};
