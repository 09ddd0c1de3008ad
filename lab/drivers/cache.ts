// The lab's own copies of clients, one folder for each version.
import { existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { type Install, REGISTRIES } from '../../clients/_shared/driver.ts';
import { cacheDir } from '../system/folders.ts';
import { isRunning } from '../system/processes.ts';
import { unique } from '../util/collections.ts';
import { digestOf } from '../util/digest.ts';
import { LabError } from '../util/errors.ts';
import { conda } from './installers/conda.ts';
import { go } from './installers/go.ts';
import type { Installer } from './installers/installer.ts';
import { npm } from './installers/npm.ts';
import { pypi } from './installers/pypi.ts';

const INSTALLERS: Record<(typeof REGISTRIES)[number], Installer> = { npm, pypi, go, conda };

/** What to install, and the folder of the driver that asks for it. */
export interface Package {
  install: Install;
  source: string;
}

export function originOf(install: Install): { name: string; installer: Installer; registry: string } {
  const registry = REGISTRIES.find((each) => install[each] !== undefined) ?? 'npm';
  return { registry, name: install[registry] ?? '', installer: INSTALLERS[registry] };
}

function packageDir({ install, source }: Package): string {
  const { registry, name, installer } = originOf(install);
  const variant = installer.variant?.(install, source);
  const folder = [
    registry === 'npm' ? [] : registry,
    name.split('/'),
    variant === undefined ? [] : digestOf(variant).slice(0, 8),
  ];
  return join(cacheDir(), 'clients', folder.flat().join('+'));
}

/** An exact version for a version or a tag such as `latest`. */
export async function resolveVersion(install: Install, wanted: string, signal?: AbortSignal): Promise<string> {
  const exact = /^v?(\d+\.\d+\.\d.*)$/.exec(wanted)?.[1];
  if (exact) return exact;
  const { name, installer } = originOf(install);
  mkdirSync(cacheDir(), { recursive: true });
  const version = await installer.resolve(name, wanted, signal);
  if (!version) throw new LabError(`${name} has no version "${wanted}".`);
  return version;
}

export async function publishedVersions(install: Install, signal?: AbortSignal): Promise<string[]> {
  const { name, installer } = originOf(install);
  mkdirSync(cacheDir(), { recursive: true });
  return unique(await installer.versions(name, signal));
}

export function installedVersions(wanted: Package): string[] {
  const folder = packageDir(wanted);
  const versions = existsSync(folder) ? readdirSync(folder).filter((name) => !name.startsWith('.')) : [];
  return versions.sort((a, b) => a.localeCompare(b, 'en', { numeric: true }));
}

/** Installs that are under way in this process, so that clients which share a package wait for one. */
const underWay = new Map<string, Promise<void>>();

export async function installInto(target: string, fill: (folder: string) => Promise<void>): Promise<void> {
  const parent = dirname(target);
  mkdirSync(parent, { recursive: true });
  for (const entry of readdirSync(parent)) {
    const owner = /^\.partial-(\d+)-/.exec(entry)?.[1];
    if (owner && !isRunning(Number(owner)))
      rmSync(join(parent, entry), { recursive: true, force: true, maxRetries: 3 });
  }
  const partial = mkdtempSync(join(parent, `.partial-${process.pid}-`));
  try {
    await fill(partial);
    renameSync(partial, target);
  } catch (error) {
    if (!existsSync(target)) throw error;
  } finally {
    underWay.delete(target);
    rmSync(partial, { recursive: true, force: true, maxRetries: 3 });
  }
}

/**
 * The folder of one version, installed first if need be. An install goes into a folder of its own and is then renamed,
 * so that two labs may install at once and half of one is never taken for the whole. `check` throws to reject it.
 */
export async function installed(
  wanted: Package,
  version: string,
  check: (folder: string) => void,
  signal?: AbortSignal,
): Promise<string> {
  const target = join(packageDir(wanted), version);
  if (existsSync(target)) return target;
  const { name, installer } = originOf(wanted.install);
  const work =
    underWay.get(target) ??
    installInto(target, (folder) =>
      installer.install({ ...wanted, name, version, signal }, folder).then(() => check(folder)),
    );
  underWay.set(target, work);
  await work;
  return target;
}
