import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import semver from 'semver';
import { tryParse } from '../../../fixture-server/protocol/json.ts';
import { cacheDir } from '../../system/folders.ts';
import { type Installer, runTool } from './installer.ts';

const toolchain = { program: 'npm', remedy: 'It comes with Node: https://nodejs.org' };

function ownFlags(): string[] {
  return ['--cache', join(cacheDir(), 'npm'), '--no-update-notifier', '--loglevel=error', '--global=false'];
}

export const npm: Installer = {
  toolchain,
  // Asking npm to install the tag would not do: it prefers an older release that fits this Node.
  async resolve(name, tag, signal) {
    const printed = await runTool(toolchain, ['view', `${name}@${tag}`, 'version', '--json', ...ownFlags()], {
      signal,
    });
    return semver.rsort([tryParse(printed)].flat().flatMap((version) => semver.valid(String(version)) ?? []))[0];
  },
  async versions(name, signal) {
    const printed = await runTool(toolchain, ['view', name, 'versions', '--json', ...ownFlags()], { signal });
    return [tryParse(printed)].flat().map(String);
  },
  variant: (install) => install.with,
  async install({ name, version, install, signal }, folder) {
    writeFileSync(join(folder, 'package.json'), '{"private":true}\n');
    const packages = Object.entries({ ...install.with, [name]: version }).map((each) => each.join('@'));
    const flags = [
      '--ignore-scripts',
      '--include=optional',
      '--save-exact',
      '--no-audit',
      '--no-fund',
      '--dry-run=false',
    ];
    await runTool(toolchain, ['install', ...packages, '--prefix', folder, ...flags, ...ownFlags()], {
      cwd: folder,
      signal,
    });
  },
};
