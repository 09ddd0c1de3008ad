// A fresh install of a server, which sees nothing of the user's but the way to the registry.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { asObject, asString, type JsonObject, tryParse } from '../../fixture-server/protocol/json.ts';
import { nodeFor } from '../drivers/installation.ts';
import { MissingToolchain } from '../drivers/installers/installer.ts';
import { installFromNpm, npm, npmRegistrySettings } from '../drivers/installers/npm.ts';
import { installInVenv } from '../drivers/installers/pypi.ts';
import { registryEnvironment } from '../system/environment.ts';
import type { Sandbox } from '../system/workspace.ts';
import { LabError, messageOf } from '../util/errors.ts';
import type { AdapterSettings } from './adapter.ts';

type Install = AdapterSettings['install'];

export type InstalledServer = { command: string[]; version: string } | { rejected: string };

/** A failure that says nothing about the package. */
const OUR_FAULT =
  /ENOTFOUND|EAI_AGAIN|ECONN|ETIMEDOUT|ENETUNREACH|ENOSPC|CERT|\bE(401|403|429|5\d\d)\b|NewConnectionError|No space left/;

/** The program that `npx` would run. */
function binOf({ bin, name }: JsonObject, wanted: string | undefined): string | undefined {
  if (typeof bin === 'string') return bin;
  const all = asObject(bin);
  const only = new Set(Object.values(all)).size === 1 ? Object.values(all)[0] : undefined;
  return asString(wanted ? all[wanted] : (only ?? all[basename(String(name))]));
}

async function fromNpm(install: Install, { cwd, env }: Sandbox, signal: AbortSignal): Promise<InstalledServer> {
  const name = install.npm as string;
  const node = await nodeFor(install.node, signal);
  const version = /^\d/.test(install.version) ? install.version : await npm.resolve(name, install.version, signal);
  if (!version) return { rejected: `${name} has no version "${install.version}".` };
  const nodeFolder = dirname(dirname(node));
  const hasHeaders = existsSync(join(nodeFolder, 'include', 'node', 'node.h'));
  await installFromNpm({ name, version, install, signal }, cwd, {
    ...env,
    ...registryEnvironment(),
    ...(await npmRegistrySettings(signal)),
    ...(hasHeaders && { npm_config_nodedir: nodeFolder }),
    npm_config_globalconfig: join(cwd, 'none'),
  });
  const folder = join(cwd, 'node_modules', name);
  const manifest = asObject(tryParse(readFileSync(join(folder, 'package.json'), 'utf8')));
  const bin = binOf(manifest, install.bin);
  if (!bin || !existsSync(join(folder, bin))) return { rejected: `${name} has no one program to start.` };
  const isScript =
    /\.[cm]?js$/.test(bin) || /^#!.*\bnode\b/.test(readFileSync(join(folder, bin), 'latin1').slice(0, 100));
  return { command: [...(isScript ? [node] : []), join(folder, bin)], version: String(manifest.version) };
}

async function fromPypi(install: Install, { cwd, env }: Sandbox, signal: AbortSignal): Promise<InstalledServer> {
  const name = install.pypi as string;
  const request = { name, version: install.version, install, signal };
  const { programs, version } = await installInVenv(request, cwd, { ...env, ...registryEnvironment() });
  const program = readdirSync(programs).find((file) => file.replace(/\.exe$/, '') === (install.bin ?? name));
  return program
    ? { command: [join(programs, program)], version }
    : { rejected: `${name} has no program "${install.bin ?? name}".` };
}

/** @throws LabError where it is the lab or its network that failed, which is not the server's rejection. */
export async function installServer(install: Install, sandbox: Sandbox, signal: AbortSignal): Promise<InstalledServer> {
  try {
    return await (install.npm ? fromNpm : fromPypi)(install, sandbox, signal);
  } catch (error) {
    const said = messageOf(error);
    const installerRefused = error instanceof LabError && !(error instanceof MissingToolchain);
    if (installerRefused && !OUR_FAULT.test(said)) return { rejected: said };
    throw new LabError(`${install.npm ?? install.pypi} could not be installed: ${said}`);
  }
}
