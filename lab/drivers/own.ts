// A driver that is kept outside the lab, by the client's vendor.

import { resolve } from 'node:path';
import { z } from 'zod';
import { CLIENT_ID, type OwnDriver, ownDriverSchema } from '../../clients/_shared/driver.ts';
import { UsageError } from '../util/errors.ts';
import { hashesOf } from './hash.ts';
import { type Client, clientIds, DEFAULT_PROFILE, inProfile, reviewDriver } from './load.ts';

export interface OwnClient {
  id: string;
  driver: OwnDriver;
  /** The folder that `{{source}}` and a relative program stand for; by default the working folder. */
  source?: string | undefined;
}

export function checkId(id: string): void {
  if (!CLIENT_ID.test(id))
    throw new UsageError(`"${id}" cannot be a client's id: use lower-case letters, digits, ".", "-" and "_".`);
}

export function checkOwnId(id: string): void {
  checkId(id);
  if (clientIds().includes(id)) throw new UsageError(`"${id}" is one of the lab's own clients. Give yours another id.`);
}

/** @throws UsageError that names each field that is wrong, and `where`. */
export function checkDriver(driver: unknown, where: string): z.infer<typeof ownDriverSchema> {
  const { data, error } = ownDriverSchema.safeParse(driver);
  const problems = data ? reviewDriver(data) : error.issues;
  if (data && problems.length === 0) return data;
  const lines = problems.map(({ path, message }) => `${where}: ${z.core.toDotPath(path) || 'the driver'}: ${message}`);
  throw new UsageError(lines.join('\n'));
}

/** Gives a driver in TypeScript its type. */
export function defineDriver(driver: OwnDriver): OwnDriver {
  return driver;
}

export function ownClient({ id, driver: given, source = '.' }: OwnClient, profile: string = DEFAULT_PROFILE): Client {
  checkOwnId(id);
  const { install, homepage = '', ...rest } = checkDriver(given, `The driver of ${id}`);
  const driver = inProfile(id, { ...rest, homepage, install: install ?? { version: 'local' } }, profile);
  return {
    id,
    profile,
    source: resolve(source),
    driver,
    ...hashesOf(undefined, driver),
    unpublished: !install,
  };
}
