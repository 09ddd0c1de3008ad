import { join } from 'node:path';
import semver from 'semver';
import { asArray, dig, tryParse } from '../../../fixture-server/json.ts';
import { cacheDir } from '../../platform.ts';
import { type Installer, runTool } from './installer.ts';

const toolchain = {
  program: 'micromamba',
  remedy: 'Install it: https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html',
};

function micromamba(args: string[], signal: AbortSignal | undefined): Promise<string> {
  const root = join(cacheDir(), 'conda');
  // micromamba notes every environment under HOME, so it is given one inside the cache.
  return runTool(toolchain, [...args, '--override-channels', '-c', 'conda-forge'], {
    signal,
    env: { MAMBA_ROOT_PREFIX: root, HOME: root },
  });
}

/** For programs that are one self-contained binary, since the environment is moved once it is made. */
export const conda: Installer = {
  toolchain,
  async resolve(name, tag, signal) {
    const found =
      tag === 'latest'
        ? asArray(dig(tryParse(await micromamba(['search', name, '--json'], signal)), 'result', 'pkgs'))
        : [];
    return semver.rsort(found.flatMap((each) => semver.valid(String(dig(each, 'version'))) ?? []))[0];
  },
  async install({ name, version, signal }, folder) {
    await micromamba(['create', '--yes', '--quiet', '--prefix', join(folder, 'env'), `${name}==${version}`], signal);
  },
};
