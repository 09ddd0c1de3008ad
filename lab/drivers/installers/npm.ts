import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import semver from 'semver';
import { asObject, tryParse } from '../../../fixture-server/protocol/json.ts';
import { cacheDir } from '../../system/folders.ts';
import { type Installer, type PackageRequest, runTool } from './installer.ts';

const toolchain = { program: 'npm', remedy: 'It comes with Node: https://nodejs.org' };

const FLAGS = ['--no-update-notifier', '--loglevel=error', '--global=false'];

/** The settings that say how the registry is reached. No credential is among them. */
const REGISTRY_SETTINGS = ['registry', 'cafile', 'proxy', 'https-proxy', 'strict-ssl'];

function cacheFlags(): string[] {
  return ['--cache', join(cacheDir(), 'npm')];
}

/** One field of a package, as a list, since npm prints a single value bare. */
async function view(spec: string, field: string, signal: AbortSignal | undefined): Promise<string[]> {
  const printed = await runTool(toolchain, ['view', spec, field, '--json', ...FLAGS, ...cacheFlags()], { signal });
  return [tryParse(printed)].flat().map(String);
}

/** The user's way to the registry, as variables for an npm that sees none of their files. */
export async function npmRegistrySettings(signal: AbortSignal): Promise<Record<string, string>> {
  const config = asObject(tryParse(await runTool(toolchain, ['config', 'list', '--json'], { signal })));
  const set = REGISTRY_SETTINGS.filter((name) => config[name] != null);
  return Object.fromEntries(set.map((name) => [`npm_config_${name.replace('-', '_')}`, String(config[name])]));
}

/** With `isolatedEnv`, npm has that environment in place of the user's, and does not use the lab's cache. */
export async function installFromNpm(
  { name, version, install, signal }: PackageRequest,
  folder: string,
  isolatedEnv?: Record<string, string>,
): Promise<void> {
  writeFileSync(join(folder, 'package.json'), '{"private":true}\n');
  const packages = Object.entries({ ...install.with, [name]: version }).map((each) => each.join('@'));
  const flags = [
    `--ignore-scripts=${!install.scripts}`,
    '--include=optional',
    '--save-exact',
    '--no-audit',
    '--no-fund',
    '--dry-run=false',
    ...FLAGS,
    ...(isolatedEnv ? [] : cacheFlags()),
  ];
  await runTool(toolchain, ['install', ...packages, '--prefix', folder, ...flags], {
    cwd: folder,
    signal,
    env: isolatedEnv,
  });
}

export const npm: Installer = {
  toolchain,
  // Asking npm to install the tag would not do: it prefers an older release that fits this Node.
  async resolve(name, tag, signal) {
    const matching = await view(`${name}@${tag}`, 'version', signal);
    return semver.rsort(matching.flatMap((version) => semver.valid(version) ?? []))[0];
  },
  versions: (name, signal) => view(name, 'versions', signal),
  variant: (install) => install.with,
  install: installFromNpm,
};
