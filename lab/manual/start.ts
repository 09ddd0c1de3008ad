// From what the operator asked for, and what an earlier process left, to the state of a manual session.
import { rmSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Case } from '../cases/schema.ts';
import type { ScriptedClient } from '../drivers/scripts.ts';
import { runName } from '../store/result.ts';
import { isRunning } from '../system/processes.ts';
import { webUrl } from '../util/addresses.ts';
import { UsageError } from '../util/errors.ts';
import { randomSecret } from '../util/ids.ts';
import { dateAsVersion } from './identity.ts';
import { type Choice, type OperatorTransport, offeredCases } from './offer.ts';
import { newAttempt, readState, type State, sessionFolder } from './state.ts';

export interface ManualSessionOptions extends Choice {
  transport?: OperatorTransport | undefined;
  /** On HTTP, the fixture's port. */
  port?: number | undefined;
  /** Starts a new session, where one that was left would be resumed. */
  fresh?: boolean | undefined;
}

export interface SessionStart {
  state: State;
  folder: string;
  cases: Case[];
  resumed: boolean;
}

export function transportFor(
  { script }: ScriptedClient,
  { transport, port, publicUrl }: ManualSessionOptions,
): OperatorTransport {
  const addressed = port !== undefined || publicUrl !== undefined;
  if (addressed && transport === 'stdio') throw new UsageError('--port and --public-url go with --transport http.');
  const chosen = transport ?? (script.connect.stdio && !addressed ? 'stdio' : 'http');
  if (!script.connect[chosen]) throw new UsageError(`The script of ${script.name} has no steps for ${chosen}.`);
  return chosen;
}

function originOf(publicUrl: string): string {
  const url = webUrl(publicUrl);
  if (!url || url.href !== `${url.origin}/`)
    throw new UsageError(
      `--public-url takes an address with no path, such as https://lab.example.com, not "${publicUrl}".`,
    );
  return url.origin;
}

/** The state that was left, where it can be read. One that cannot is an error, unless it is to be replaced anyway. */
function leftIn(folder: string, fresh: boolean | undefined): State | undefined {
  try {
    return readState(folder);
  } catch (error) {
    if (fresh) return undefined;
    throw error;
  }
}

function resumedCases(left: State, options: ManualSessionOptions, transport: OperatorTransport): Case[] {
  const ids = left.attempts.map((attempt) => attempt.case);
  const chose = options.cases?.length || options.casesDir !== undefined;
  const same = !chose || offeredCases(options, transport).offered.every(({ id }) => ids.includes(id));
  if (!same || transport !== left.transport)
    throw new UsageError(
      'A manual session with other cases or another transport was left. Name none to resume it, or add --fresh.',
    );
  return offeredCases({ cases: ids, casesDir: left.casesDir }, transport).offered;
}

export function startOrResume(
  client: ScriptedClient,
  results: string,
  options: ManualSessionOptions,
  onWarning: (message: string) => void,
): SessionStart {
  const { port, publicUrl, casesDir, fresh } = options;
  const asked = transportFor(client, options);
  if (publicUrl !== undefined && !port)
    throw new UsageError('--public-url needs --port: the one that your tunnel leads to.');
  const publicOrigin = publicUrl === undefined ? undefined : originOf(publicUrl);
  const folder = resolve(sessionFolder(results, client.id));
  const left = leftIn(folder, fresh);
  if (left && left.pid !== process.pid && left.pid !== 0 && isRunning(left.pid))
    throw new UsageError(
      `A manual session for ${client.id} is open, in process ${left.pid}: http://127.0.0.1:${left.console.port}/${left.console.token}/\nIf that process is something else, remove ${folder}.`,
    );

  // A manual session in which nothing was begun has nothing to resume but its address.
  if (left?.who && !fresh) {
    const named = options.transport !== undefined || port !== undefined;
    const cases = resumedCases(left, options, named ? asked : left.transport);
    const attempts = left.attempts.filter((attempt) => cases.some(({ id }) => id === attempt.case));
    const address = port
      ? { secret: left.address.secret, port, publicOrigin: publicOrigin ?? left.address.publicOrigin }
      : left.address;
    const who = left.who.plan === undefined ? left.who : { ...left.who, version: dateAsVersion() };
    return { state: { ...left, pid: process.pid, who, attempts, address }, folder, cases, resumed: true };
  }
  if (client.script.kind === 'hosted' && !publicOrigin)
    throw new UsageError(
      `${client.script.name} connects from its vendor's servers, so it needs a public address.\nStart a tunnel of your own to a port of this machine, and add: --port PORT --public-url https://YOUR-TUNNEL`,
    );
  const { offered: cases, refused } = offeredCases(options, asked);
  for (const line of refused) onWarning(line);
  rmSync(folder, { recursive: true, force: true });
  const state: State = {
    formatVersion: 1,
    run: runName(),
    pid: process.pid,
    transport: asked,
    casesDir: casesDir === undefined ? undefined : resolve(casesDir),
    address: { port: port ?? left?.address.port ?? 0, secret: left?.address.secret ?? randomSecret(), publicOrigin },
    console: { port: 0, token: randomSecret() },
    attempts: cases.map(({ id }) => newAttempt(id)),
    spent: [],
    withheld: [],
  };
  return { state, folder: resolve(sessionFolder(results, client.id)), cases, resumed: false };
}
