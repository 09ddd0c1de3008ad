import { existsSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { compiled } from '../system/paths.ts';
import { EXECUTABLE_SUFFIX, NODE_PACKAGE } from '../system/programs.ts';
import { LabError } from '../util/errors.ts';
import { installed, installedVersions } from './cache.ts';
import { python } from './installers/pypi.ts';
import type { Client } from './load.ts';
import { type InstallValues, renderText } from './template.ts';

/** For a client that needs a newer Node than the lab is running on. */
const NEWER_NODE = '24.24.0';

export interface Installation {
  /** The words that start the client. */
  program: string[];
  /** Where the driver has another host for a sign-in. */
  signInProgram?: string[] | undefined;
  values: InstallValues;
}

function valuesFor({ id, source, driver }: Client, folder: string, node: string): InstallValues {
  return {
    node,
    python: (driver.install.pypi && python().path) ?? '',
    install: folder,
    packages: join(folder, 'node_modules'),
    source,
    driver: compiled('clients', id),
    platform: `${process.platform}-${process.arch}`,
    exe: EXECUTABLE_SUFFIX,
  };
}

function firstThere(ways: string[][], values: InstallValues): string[] {
  const programs = ways
    .map((words) => words.map((word) => renderText(word, values)))
    .map((words) => [...words.slice(0, -1), resolve(values.source, words.at(-1) ?? '')]);
  const program = programs.find((words) => existsSync(words.at(-1) ?? ''));
  if (program) return program;
  const sought = programs.map((words) => words.at(-1)).join(', ');
  throw new LabError(`${values.install} holds no program that runs on ${values.platform}. It has no ${sought}.`);
}

function locate(client: Client, folder: string, node: string): Installation {
  const values = valuesFor(client, folder, node);
  const { programs, login } = client.driver;
  return {
    program: firstThere(programs, values),
    signInProgram: login?.programs && firstThere(login.programs, values),
    values,
  };
}

/** The Node that the lab runs on, or a newer one where that is below this major version. */
export async function nodeFor(least: number | undefined, signal: AbortSignal | undefined): Promise<string> {
  if (Number.parseInt(process.versions.node, 10) >= (least ?? 0)) return process.execPath;
  const folder = await installed(
    { install: { npm: NODE_PACKAGE, version: NEWER_NODE }, source: '' },
    NEWER_NODE,
    () => {},
    signal,
  );
  return join(folder, 'node_modules', NODE_PACKAGE, 'bin', `node${EXECUTABLE_SUFFIX}`);
}

export function versionsInCache({ driver, source }: Client): string[] {
  return installedVersions({ install: driver.install, source });
}

/** The lab's own copy of one version of a client, installed first if need be. */
export async function installation(client: Client, version: string, signal?: AbortSignal): Promise<Installation> {
  const node = await nodeFor(client.driver.install.node, signal);
  const wanted = { install: client.driver.install, source: client.source };
  return locate(client, await installed(wanted, version, (folder) => locate(client, folder, node), signal), node);
}

/** A user's own build: the client's program, or a folder laid out like an install of it. */
export async function localInstallation(client: Client, given: string, signal?: AbortSignal): Promise<Installation> {
  const path = resolve(given);
  const node = await nodeFor(client.driver.install.node, signal);
  if (statSync(path).isDirectory()) return locate(client, path, node);
  const values = valuesFor(client, resolve(path, '..'), node);
  // A driver that runs its client through a host of ours keeps the host.
  const host = (client.driver.programs[0] ?? []).slice(0, -1).map((word) => renderText(word, values));
  if (host.length > 1) return { program: [...host, path], values };
  return { program: /\.[cm]?js$/.test(path) ? [node, path] : [path], values };
}
