import { existsSync } from 'node:fs';
import { LabError } from '../errors.ts';
import { compiled } from '../paths.ts';
import { EXECUTABLE_SUFFIX } from '../platform.ts';
import type { Client } from './load.ts';
import { install, installedVersions, packagesOf } from './npm.ts';
import { type InstallValues, render } from './template.ts';

export interface Installation {
  /** The words that start the client. */
  program: string[];
  values: InstallValues;
}

function locate({ id, driver }: Client, packages: string): Installation {
  const values: InstallValues = {
    node: process.execPath,
    packages,
    driver: compiled('clients', id),
    platform: `${process.platform}-${process.arch}`,
    exe: EXECUTABLE_SUFFIX,
  };
  const programs = driver.programs.map((words) => words.map((word) => render(word, values)));
  const program = programs.find((words) => existsSync(words.at(-1) ?? ''));
  if (!program) throw new LabError(`${packages} holds no program that runs on ${values.platform}.`);
  return { program, values };
}

export function isInstalled({ driver }: Client, version: string): boolean {
  return installedVersions(driver.install.npm).includes(version);
}

/** The lab's own copy of one version of a client, installed first if need be. */
export async function installation(client: Client, version: string, signal?: AbortSignal): Promise<Installation> {
  const { npm } = client.driver.install;
  if (!isInstalled(client, version)) await install(npm, version, (packages) => locate(client, packages), signal);
  return locate(client, packagesOf(npm, version));
}
