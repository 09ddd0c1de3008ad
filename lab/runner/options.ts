import { existsSync } from 'node:fs';
import type { Driver } from '../../clients/_shared/driver.ts';
import type { Transport } from '../../fixture-server/protocol/revisions.ts';
import type { Case } from '../cases/schema.ts';
import { loadCases } from '../catalogue/load.ts';
import { type Client, clientIds, defaults, loadClient, profilesOf } from '../drivers/load.ts';
import { type OwnClient, ownClient } from '../drivers/own.ts';
import type { CommandOptions } from '../harness/client-under-test.ts';
import { DIALECTS } from '../model/dialects/index.ts';
import type { Upstream } from '../model/live.ts';
import { givenWebUrl } from '../util/addresses.ts';
import { unique } from '../util/collections.ts';
import { UsageError } from '../util/errors.ts';
import { checkCount, checkTimeout } from '../util/numbers.ts';
import type { StoreOptions } from '../verdicts/open.ts';
import type { OnEvent } from './events.ts';
import type { Shard } from './shard.ts';

export interface RunOptions extends StoreOptions {
  /** Each is `ID`, `ID@VERSION` or `ID@latest`. */
  clients?: string[] | undefined;
  /** Profiles to run each client in; by default `default`, and with `all` every one. */
  profiles?: string[] | undefined;
  /** A local build to run in place of the one client's release. */
  clientPath?: string | undefined;
  command?: CommandOptions | undefined;
  /** A client of your own, with a driver. It is the one that runs, where none is named. */
  own?: OwnClient | undefined;
  /** Globs of case ids. */
  cases?: string[] | undefined;
  /** A folder of cases to use in place of the lab's own. */
  casesDir?: string | undefined;
  /** Every client and every case, where none is named. */
  all?: boolean | undefined;
  /** Also the cases tagged slow. One that is named exactly runs without it. */
  slow?: boolean | undefined;
  transport?: Transport | undefined;
  /** Only the cells that have no current result. */
  missing?: boolean | undefined;
  /** Only this part of the plan. Every shard must be given the same clients and cases. */
  shard?: Shard | undefined;
  /** Runs a command once more where its test failed, as is always done with a driver. */
  retry?: boolean | undefined;
  repeat?: number | undefined;
  jobs?: number | undefined;
  timeoutSeconds?: number | undefined;
  /** Set to use a real provider in place of the stand-in model. */
  live?: { url?: string | undefined; modelName?: string | undefined } | undefined;
  /** Ends every client, and keeps the results that are finished. */
  signal?: AbortSignal | undefined;
  onEvent?: OnEvent | undefined;
}

/** A client as the user named it. */
export interface Wanted {
  client: Client;
  version: string;
  /** A local build, which runs in place of that version. */
  path?: string | undefined;
}

/** The largest that Node's timers hold. */
const MAX_TIMEOUT_SECONDS = 2_000_000;

export function checkNumbers({ repeat = 1, jobs = 1, timeoutSeconds = 1, shard }: RunOptions): void {
  checkCount('--repeat', repeat);
  checkCount('--jobs', jobs);
  checkTimeout(timeoutSeconds, MAX_TIMEOUT_SECONDS);
  const { index, count } = shard ?? { index: 1, count: 1 };
  if (![index, count].every(Number.isSafeInteger) || index < 1 || index > count) {
    throw new UsageError(`There is no shard ${index}/${count}. In K/N both are whole numbers, and K is from 1 to N.`);
  }
}

/** One of the lab's clients, or the user's own. */
export function clientNamed(id: string, { own }: Pick<RunOptions, 'own'>, profile?: string): Client {
  return own?.id === id ? ownClient(own, profile) : loadClient(id, profile);
}

export function chosenClients(options: RunOptions): Wanted[] {
  const { clients = [], command, own, all, profiles = [], clientPath } = options;
  const usual = own ? [own.id] : all ? clientIds() : defaults().clients;
  const named = clients.length > 0 || command ? clients : usual;
  if (clientPath !== undefined && (named.length !== 1 || named[0]?.includes('@'))) {
    throw new UsageError('A local build needs exactly one client, with no version, to say how it is run.');
  }
  if (clientPath !== undefined && !existsSync(clientPath))
    throw new UsageError(`${clientPath}: there is no such file or folder.`);
  return unique(named).flatMap((text) => {
    const [, id = '', version] = /^(.[^@]*)(?:@(.*))?$/s.exec(text) ?? [];
    const client = clientNamed(id, options);
    if (version !== undefined && client.unpublished)
      throw new UsageError(`"${text}": its driver has no "install", so no release of it can be had.`);
    if (version !== undefined && !/^\w[\w.+-]*$/.test(version)) {
      throw new UsageError(
        `"${text}": after the @ comes a version such as ${client.driver.install.version}, or "latest".`,
      );
    }
    const chosen = profiles.length > 0 ? profiles : all ? profilesOf(client) : [client.profile];
    return unique(chosen).map((profile) => ({
      client: clientNamed(id, options, profile),
      version: version ?? client.driver.install.version,
      path: clientPath ?? (client.unpublished ? client.source : undefined),
    }));
  });
}

/** Whether nothing was chosen, so that the run is the fixed default one. */
export function isDefaultRun({ clients = [], command, own, cases = [], casesDir, all }: RunOptions): boolean {
  return !all && !command && !own && clients.length === 0 && cases.length === 0 && casesDir === undefined;
}

export function chosenCases(options: RunOptions): Case[] {
  return loadCases({ folder: options.casesDir, patterns: isDefaultRun(options) ? defaults().cases : options.cases });
}

/** Where a client's model requests go in a live run. A user's own client may bring its own key. */
export function upstreamFor(driver: Driver | undefined, live: RunOptions['live']): Upstream | undefined {
  if (!live || (driver && !driver.model)) return undefined;
  const { provider } = DIALECTS.find(({ name }) => name === driver?.model?.dialect) ?? DIALECTS[0];
  const url = live.url ?? provider.url;
  givenWebUrl(url, 'a model');
  const key = process.env[provider.keyVariable] || undefined;
  if (driver && !key)
    throw new UsageError(`A live model for ${driver.name} needs your key in ${provider.keyVariable}.`);
  return { url, key };
}
