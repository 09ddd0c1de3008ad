import type { Case } from '../cases/schema.ts';
import { resolveVersion } from '../drivers/cache.ts';
import { versionsInCache } from '../drivers/installation.ts';
import { MissingToolchain } from '../drivers/installers/installer.ts';
import { clientIds, defaults, surfacesOf } from '../drivers/load.ts';
import { commandClient, installedClient } from '../harness/client-under-test.ts';
import { SURFACES } from '../harness/surfaces/index.ts';
import { isLabsOwn } from '../judge/verdict.ts';
import { currentResults } from '../publish/queries.ts';
import { cellKey } from '../store/cells.ts';
import { DEFAULT_RESULTS } from '../store/layout.ts';
import type { Head, Summary } from '../store/result.ts';
import { resultFiles } from '../store/scan.ts';
import { Workspace } from '../system/workspace.ts';
import { unique } from '../util/collections.ts';
import { messageOf } from '../util/errors.ts';
import { UNKNOWN_VERSION } from '../util/versions.ts';
import { isRequested, transportsFor, whereSupported } from './applicability.ts';
import type { OnEvent } from './events.ts';
import { worthRunning } from './missing.ts';
import { chosenClients, type RunOptions, upstreamFor, type Wanted } from './options.ts';
import { type ClientIdentity, coordinatesOf, type PlannedTest, type TestSpec } from './plan.ts';
import { type ClientPlan, shardOf } from './shard.ts';

const INSTALLS_AT_ONCE = 3;

const TIMEOUT_SECONDS = { standIn: 60, live: 180 };

/** Gives the result that stands for a cell of this client, if one says anything about it. */
function standingResults(
  who: ClientIdentity,
  current: Summary[],
): (trial: TestSpec, id?: string) => Summary | undefined {
  const { identity } = who;
  const own = current.filter(({ cause, submitted }) => !submitted && !isLabsOwn(cause));
  // A command's version is not known until it has run, so a result of any version of it counts.
  const seen = (client: Head['client']): Head['client'] =>
    identity.version === UNKNOWN_VERSION ? { ...client, version: UNKNOWN_VERSION } : client;
  const latest = new Map(own.map((each) => [cellKey({ ...each, client: seen(each.client) }), each]));
  return (trial, id = trial.case.id) => latest.get(cellKey({ ...coordinatesOf(who, trial), case: id }));
}

/** Gives the results of a client that are of today's experiment. */
function storedResults(
  ids: string[],
  { results, casesDir, onWarning }: RunOptions,
): (who: ClientIdentity) => Summary[] {
  if (ids.length === 0 || resultFiles(results ?? DEFAULT_RESULTS).length === 0) return () => [];
  // A user's own client is an unknown name until it has a result.
  const known = clientIds();
  const clients = ids.every((id) => known.includes(id)) ? unique(ids) : undefined;
  const { results: stored, model } = currentResults({ results, casesDir, onWarning, clients });
  // The store does not know a user's own driver, so it cannot call its results stale.
  return ({ identity }) =>
    stored.filter(({ stale, client }) => !stale && model.hashes.same(client.driverHash, identity.driverHash));
}

/** Leaves each draft the trials of the shard, if one was asked for. */
function keepShard(drafts: ClientPlan[], { shard, onWarning }: RunOptions, onEvent: OnEvent): void {
  if (!shard) return;
  for (const id of unique(drafts.filter(({ version }) => version === 'latest').map((draft) => draft.id)))
    if (shard.count > 1) onWarning?.(`${id}@latest may be another release in each shard. Give them all one version.`);
  const { kept, summary } = shardOf(drafts, shard, defaults().baseline);
  for (const draft of drafts) draft.trials = draft.trials.filter((trial) => kept.has(trial));
  onEvent({ type: 'shard', shard: summary });
}

/** Leaves out the tests on a surface for which this machine lacks something, and says what. */
function onWorkingSurfaces(specs: TestSpec[], client: string, onEvent: OnEvent): TestSpec[] {
  const surfaces = unique(specs.map(({ surface }) => surface));
  return surfaces.flatMap((name) => {
    const lacking = SURFACES[name].lacking?.();
    if (!lacking) return specs.filter(({ surface }) => surface === name);
    const who = surfaces.length > 1 ? `its ${name} surface` : 'it';
    onEvent({ type: 'skipped', client, reason: `${who} needs ${lacking}` });
    return [];
  });
}

/** Works out which tests apply, and installs the clients that have any. */
export async function prepare(
  cases: Case[],
  options: RunOptions,
  onEvent: OnEvent,
  signal: AbortSignal,
): Promise<PlannedTest[]> {
  const wanted = chosenClients(options);
  const command = options.command && commandClient(options.command);

  function trialsOf(client: string, who: Pick<ClientIdentity, 'driver' | 'profile'>): TestSpec[] {
    const { driver } = who;
    const upstream = upstreamFor(driver, options.live);
    const usual = TIMEOUT_SECONDS[upstream ? 'live' : 'standIn'];
    return cases.flatMap((each) => {
      const transports = transportsFor(each, who, options);
      const timeoutMs =
        1000 * (options.timeoutSeconds ?? Math.max(usual, each.test.timeout ?? 0) + (driver?.startSeconds ?? 0));
      if (typeof transports !== 'string')
        return surfacesOf(driver).flatMap((surface) =>
          transports.map((transport) => ({ case: each, transport, surface, timeoutMs, upstream })),
        );
      onEvent({ type: 'not-applicable', client, case: each.id, reason: transports });
      return [];
    });
  }

  /** The trials that earlier results leave to be run. */
  function remaining(trials: TestSpec[], who: ClientIdentity): TestSpec[] {
    const resultOf = standingResults(who, storedFor(who));
    const open = trials
      .map((trial) => ({ ...trial, before: resultOf(trial)?.status }))
      .filter(({ before }) => !(options.missing && before));
    const needed = options.missing ? worthRunning(open, who, resultOf, onEvent) : open;
    return needed.filter((trial) => {
      const { unless } = trial.case.test;
      // Where the other case is in this run too, its new result decides.
      if (
        !unless ||
        open.some(
          (other) => other.case.id === unless && other.transport === trial.transport && other.surface === trial.surface,
        )
      )
        return true;
      const reason = whereSupported(unless, resultOf(trial, unless)?.status);
      if (reason) onEvent({ type: 'not-applicable', client: who.identity.id, case: trial.case.id, reason });
      return !reason;
    });
  }

  // Bad usage is found for every client before any is installed.
  const drafts = wanted.map((each) => ({ ...each.client, ...each, trials: trialsOf(each.client.id, each.client) }));
  const ownDraft = command && {
    ...command.identity,
    profile: command.profile,
    trials: trialsOf(command.identity.id, command),
  };
  const everyone = [...drafts, ...(ownDraft ? [ownDraft] : [])];
  // The split comes before all that may differ between machines: their results, and what they can install.
  keepShard(everyone, options, onEvent);
  const consults =
    options.missing || wanted.length > 0 || cases.some((each) => each.test.unless && isRequested(each, options));
  const busy = everyone.filter(({ trials }) => trials.length > 0).map(({ id }) => id);
  const storedFor = storedResults(consults ? busy : [], options);
  const own = command && ownDraft ? remaining(ownDraft.trials, command) : [];
  const resolved = new Set<string>();
  let workspace: Workspace | undefined;

  async function ready({
    client,
    version: asked,
    path,
    trials,
  }: Wanted & { trials: TestSpec[] }): Promise<PlannedTest[]> {
    const { id, profile, driver, driverHash } = client;
    if (options.shard && trials.length === 0) return [];
    try {
      const version = path === undefined ? await resolveVersion(driver.install, asked, signal) : 'local';
      const left = remaining(trials, { identity: { id, name: driver.name, version, driverHash }, profile, driver });
      if (left.length === 0 || resolved.has(`${id}@${version} ${profile}`)) return [];
      resolved.add(`${id}@${version} ${profile}`);
      const runnable = onWorkingSurfaces(left, `${id}@${asked}`, onEvent);
      if (runnable.length === 0) return [];
      if (path === undefined && !versionsInCache(client).includes(version))
        onEvent({ type: 'installing', client: `${id}@${version}` });
      workspace ??= new Workspace();
      const subject = await installedClient(client, path === undefined ? version : { path }, workspace, signal);
      return runnable.map((trial) => ({ ...trial, subject }));
    } catch (error) {
      const type = error instanceof MissingToolchain ? 'skipped' : 'install-failed';
      if (!signal.aborted) onEvent({ type, client: `${id}@${asked}`, reason: messageOf(error) });
      return [];
    }
  }

  const installed: PlannedTest[][] = [];
  const queue = drafts.entries();
  const installer = async (): Promise<void> => {
    for (const [index, draft] of queue) installed[index] = await ready(draft);
  };
  await Promise.all(Array.from({ length: INSTALLS_AT_ONCE }, installer)).finally(() => workspace?.close());
  return [...installed.flat(), ...(command ? own.map((trial) => ({ ...trial, subject: command })) : [])];
}
