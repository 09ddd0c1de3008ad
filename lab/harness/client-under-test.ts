import { delimiter, dirname } from 'node:path';
import type { Driver, SurfaceName } from '../../clients/_shared/driver.ts';
import { type Installation, installation, localInstallation } from '../drivers/installation.ts';
import { type Client, DEFAULT_PROFILE, onSurface } from '../drivers/load.ts';
import { checkOwnId } from '../drivers/own.ts';
import { renderText } from '../drivers/template.ts';
import { holdsSecret } from '../recording/secrets.ts';
import { startChild } from '../system/child.ts';
import { sealedCommand } from '../system/seal.ts';
import type { Workspace } from '../system/workspace.ts';
import { digestOf } from '../util/digest.ts';
import { LabError, UsageError } from '../util/errors.ts';
import { clip } from '../util/text.ts';
import { UNKNOWN_VERSION } from '../util/versions.ts';
import { compileCacheDir } from './warm.ts';

const VERSION_TIMEOUT_MS = 60_000;

/** A user's own client. */
export interface CommandOptions {
  /** A line for the system's shell, run once a test. */
  line: string;
  /** The client's id in results; by default `command`. */
  id?: string | undefined;
  /** By default the version that the client gives on the wire. */
  version?: string | undefined;
  /** Variables to give it besides the allowlist. */
  env?: Record<string, string> | undefined;
  /** By default the working folder. */
  cwd?: string | undefined;
}

/** A client that is ready to be started. Plain data, so that it can be handed to the sealed process. */
export type ClientUnderTest = {
  identity: { id: string; name: string; version: string; driverHash: string };
  profile: string;
} & (
  | { driver: Driver; installation: Installation; loginHash?: string | undefined }
  | { driver?: undefined; line: string; cwd: string; env: Record<string, string> }
);

export function commandClient({
  line,
  id = 'command',
  version = UNKNOWN_VERSION,
  env = {},
  cwd = process.cwd(),
}: CommandOptions): ClientUnderTest {
  if (line.trim() === '') throw new UsageError('The command is empty.');
  checkOwnId(id);
  // The line itself is not stored, since it may hold a path or a key.
  const settings = Object.entries(env).map(([name, value]) => [name, holdsSecret(name) ? '' : value]);
  const driverHash = digestOf({ line, env: Object.fromEntries(settings) });
  return { identity: { id, name: id, version, driverHash }, profile: DEFAULT_PROFILE, line, cwd, env };
}

export function clientOn(surface: SurfaceName, client: ClientUnderTest): ClientUnderTest {
  return client.driver ? { ...client, driver: onSurface(client.driver, surface) } : client;
}

/** A client's scripts find the same Node as it was started with, and the code that it has compiled before. */
export function withNode(env: Record<string, string>, { values }: Installation): Record<string, string> {
  const warm = { ...env, NODE_COMPILE_CACHE: compileCacheDir() };
  return values.node === process.execPath ? warm : { ...warm, PATH: `${dirname(values.node)}${delimiter}${env.PATH}` };
}

/** Installs a client if need be, and asks the program itself which version it is. */
export async function installedClient(
  client: Client,
  wanted: string | { path: string },
  workspace: Workspace,
  signal: AbortSignal,
): Promise<ClientUnderTest> {
  const { id, profile, driver, driverHash } = client;
  const local = typeof wanted !== 'string';
  const installed = await (local
    ? localInstallation(client, wanted.path, signal)
    : installation(client, wanted, signal));
  const { cwd, env } = workspace.sandbox();
  const own = Object.entries(driver.env)
    .filter(([, value]) => !/\{\{(dir|config)/.test(value))
    .map(([name, value]) => [name, renderText(value, installed.values)]);
  const command = sealedCommand([...installed.program, ...driver.version.args]);
  const child = startChild(
    { command, cwd, env: { ...withNode(env, installed), ...Object.fromEntries(own) } },
    workspace,
    VERSION_TIMEOUT_MS,
    [signal],
  );
  const { status } = await child.exited;
  const { stdout, stderr } = await child.reap();
  const printed = new RegExp(driver.version.pattern, 'm').exec(stdout)?.[1];
  if (status !== 0 || !printed)
    throw new LabError(`it did not give its version: ${clip((stderr || stdout).trim(), 300)}`);
  // A local build is never blended with the release whose number it carries.
  const version = local ? `${printed}+local` : printed;
  return {
    identity: { id, name: driver.name, version, driverHash },
    profile,
    driver,
    installation: installed,
    loginHash: client.loginHash,
  };
}
