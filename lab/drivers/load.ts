import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { type Driver, driverSchema, type SurfaceName } from '../../clients/_shared/driver.ts';
import { isObject } from '../../fixture-server/protocol/json.ts';
import { DIALECTS } from '../model/dialects/index.ts';
import { PACKAGE_ROOT } from '../system/paths.ts';
import { type Problem, readYamlFile } from '../system/yaml-file.ts';
import { suggestion, unknownName } from '../util/errors.ts';
import { hashesOf } from './hash.ts';
import { templateProblems } from './template.ts';

export const DEFAULT_PROFILE = 'default';

export const CLIENTS = join(PACKAGE_ROOT, 'clients');

export interface Client {
  id: string;
  profile: string;
  /** The driver's folder. */
  source: string;
  /** With its profile applied. */
  driver: Driver;
  /** Covers all that decides how the client is run. The pinned version is outside it. */
  driverHash: string;
  loginHash?: string | undefined;
  /** Set on a project's own client that no registry has, so that only a local build of it can run. */
  unpublished?: boolean | undefined;
}

/** The clients whose folders hold this file: by default, those with a driver. */
export function clientIds(file = 'driver.yaml'): string[] {
  return readdirSync(CLIENTS)
    .filter((id) => existsSync(join(CLIENTS, id, file)))
    .sort();
}

/** What a run with no arguments does. */
export function defaults(): {
  clients: string[];
  cases: string[];
  baseline: string;
  manual: string[];
  agents: string[];
} {
  const names = z.array(z.string());
  return readYamlFile(
    join(CLIENTS, 'defaults.yaml'),
    z.strictObject({ clients: names, cases: names, baseline: z.string(), manual: names, agents: names }),
  );
}

/** The driver as it is in a case with a sign-in. */
export function withLogin(driver: Driver): Driver {
  const { entry, files, env, settings } = driver.login ?? {};
  return merged(driver, { entry, files, env, settings });
}

/** A user's own command has no driver, and is headless. */
export function surfacesOf(driver: Driver | undefined): SurfaceName[] {
  return driver?.surfaces ? (Object.keys(driver.surfaces) as SurfaceName[]) : [driver?.surface ?? 'headless'];
}

/** The driver as it is on one of its surfaces. */
export function onSurface(driver: Driver, surface: SurfaceName): Driver {
  return merged(driver, driver.surfaces?.[surface]);
}

export function reviewDriver(driver: Omit<Driver, 'install' | 'homepage'>): Problem[] {
  if (driver.surface && driver.surfaces) return [{ path: ['surface'], message: 'cannot stand beside "surfaces".' }];
  const known = DIALECTS.map(({ name }) => name);
  const dialect = driver.model?.dialect;
  if (dialect === undefined || known.includes(dialect)) return templateProblems(driver);
  return [{ path: ['model', 'dialect'], message: `unknown dialect.${suggestion(dialect, known)}` }];
}

function merged<T>(base: T, over: unknown): T {
  if (!isObject(base) || !isObject(over)) return (over ?? base) as T;
  return {
    ...base,
    ...Object.fromEntries(Object.entries(over).map(([key, value]) => [key, merged(base[key], value)])),
  };
}

/** A surface that has arguments of its own needs a profile's too. */
function withArguments(surfaces: NonNullable<Driver['surfaces']>, added: string[]): Driver['surfaces'] {
  return Object.fromEntries(
    Object.entries(surfaces).map(([name, own]) => [name, own.args ? { ...own, args: [...own.args, ...added] } : own]),
  );
}

export function inProfile(id: string, driver: Driver, name: string): Driver {
  const known = profilesOf({ driver });
  if (!known.includes(name)) throw unknownName('profile', name, known, `${id} has ${known.join(', ')}.`);
  const profile = driver.profiles?.[name];
  if (!profile) return driver;
  const { about, cases: _cases, model, args = [], settings, ...rest } = profile;
  const changes = {
    ...rest,
    args: [...driver.args, ...args],
    ...(driver.surfaces && { surfaces: withArguments(driver.surfaces, args) }),
    settings: { ...settings, profile: about },
    model: model && { name: model },
  };
  return merged(driver, changes);
}

export function profilesOf({ driver }: Pick<Client, 'driver'>): string[] {
  return [DEFAULT_PROFILE, ...Object.keys(driver.profiles ?? {})];
}

export function loadClient(id: string, profile: string = DEFAULT_PROFILE): Client {
  const ids = clientIds();
  if (!ids.includes(id)) throw unknownName('client', id, ids, '"mcp-lab list clients" shows them all.');
  const source = join(CLIENTS, id);
  const driver = inProfile(id, readYamlFile(join(source, 'driver.yaml'), driverSchema, reviewDriver), profile);
  return { id, profile, source, driver, ...hashesOf(source, driver) };
}

/** Each in its default profile. */
export function loadClients(): Client[] {
  return clientIds().map((id) => loadClient(id));
}
