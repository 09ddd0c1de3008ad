import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { z } from 'zod';
import { type Driver, driverSchema } from '../../clients/driver.ts';
import { digestOf } from '../digest.ts';
import { suggestion, unknownName } from '../errors.ts';
import { DIALECTS } from '../model/dialects/index.ts';
import { PACKAGE_ROOT } from '../paths.ts';
import { type Problem, readYamlFile } from '../yaml-file.ts';
import { templateProblems } from './template.ts';

const CLIENTS = join(PACKAGE_ROOT, 'clients');

export interface Client {
  id: string;
  driver: Driver;
  /** Covers all that decides how the client is run. The pinned version is outside it. */
  driverHash: string;
}

export function clientIds(): string[] {
  return readdirSync(CLIENTS)
    .filter((id) => existsSync(join(CLIENTS, id, 'driver.yaml')))
    .sort();
}

/** What a run with no arguments does. */
export function defaults(): { clients: string[]; cases: string[]; baseline: string } {
  const names = z.array(z.string());
  return readYamlFile(
    join(CLIENTS, 'defaults.yaml'),
    z.strictObject({ clients: names, cases: names, baseline: z.string() }),
  );
}

/** A source file and the shared code that it imports. */
function sources(file: string): string[] {
  const text = readFileSync(file, 'utf8').replaceAll('\r\n', '\n');
  const imports = [...text.matchAll(/from '(\.[^']+)'/g)].map(([, path = '']) => join(dirname(file), path));
  return [text, ...imports.flatMap(sources)];
}

function hashOf(folder: string, driver: Driver): string {
  const { install, programs, model, args, env, promptCommand, callTimeoutEnv, reportedError } = driver;
  const code = readdirSync(folder).filter((name) => name.startsWith('host.') && !name.includes('.test.'));
  return digestOf({
    run: { package: install.npm, programs, model, args, env, promptCommand, callTimeoutEnv, reportedError },
    dialect: DIALECTS.find(({ name }) => name === model?.dialect)?.revision,
    code: code.sort().flatMap((name) => sources(join(folder, name))),
  });
}

function review(driver: Driver): Problem[] {
  const known = DIALECTS.map(({ name }) => name);
  const dialect = driver.model?.dialect;
  if (dialect === undefined || known.includes(dialect)) return templateProblems(driver);
  return [{ path: ['model', 'dialect'], message: `unknown dialect.${suggestion(dialect, known)}` }];
}

export function loadClient(id: string): Client {
  const ids = clientIds();
  if (!ids.includes(id)) throw unknownName('client', id, ids, '"mcp-lab list clients" shows them all.');
  const folder = join(CLIENTS, id);
  const driver = readYamlFile(join(folder, 'driver.yaml'), driverSchema, review);
  return { id, driver, driverHash: hashOf(folder, driver) };
}

export function loadClients(): Client[] {
  return clientIds().map(loadClient);
}
