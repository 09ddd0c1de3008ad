// The npm registry, through the user's own npm and its settings. npm itself tries again after a 429.
import { dig, isObject, type JsonObject, tryParse } from '../../../fixture-server/protocol/json.ts';
import { runTool } from '../../drivers/installers/installer.ts';
import { npm } from '../../drivers/installers/npm.ts';
import { LabError, messageOf } from '../../util/errors.ts';
import { packageName, packageVersion } from './names.ts';

const PAGE_SIZE = 250;

export interface RegistryRelease {
  name: string;
  version: string;
}

async function ask(args: string[], signal: AbortSignal | undefined): Promise<unknown> {
  const flags = ['--json', '--prefer-online', '--no-update-notifier', '--loglevel=error'];
  return tryParse(await runTool(npm.toolchain, [...args, ...flags], { signal }));
}

export async function* searchPackages(
  term: string,
  pages: number,
  signal?: AbortSignal,
): AsyncGenerator<RegistryRelease> {
  for (let page = 0; page < pages; page++) {
    const paging = [`--searchlimit=${PAGE_SIZE}`, `--searchopts=from=${page * PAGE_SIZE}`];
    const found = await ask(['search', term, ...paging], signal);
    if (!Array.isArray(found)) throw new LabError('npm search did not print a list.');
    // npm filters what the registry sent, so a short page need not be the last.
    if (found.length === 0) return;
    for (const each of found) {
      const [name, version] = [packageName(dig(each, 'name')), packageVersion(dig(each, 'version'))];
      if (name && version) yield { name, version };
    }
  }
}

/** The manifest of the latest version, or undefined where the registry has none. */
export async function latestManifest(name: string, signal?: AbortSignal): Promise<JsonObject | undefined> {
  try {
    return [await ask(['view', `${name}@latest`], signal)].flat().find(isObject);
  } catch (error) {
    if (/\bcode E404\b/.test(messageOf(error))) return undefined;
    throw error;
  }
}
