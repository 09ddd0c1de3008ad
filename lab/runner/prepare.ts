import PQueue from 'p-queue';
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
import { isRequested, transportsFor } from './applicability.ts';
import { requiredCases, withDependencies } from './dependencies.ts';
import type { OnEvent } from './events.ts';
import { worthRunning } from './missing.ts';
import { chosenClients, type RunOptions, upstreamFor, type Wanted } from './options.ts';
import { type ClientIdentity, coordinatesOf, type PlannedTest, type TestSpec } from './plan.ts';
import { type ClientPlan, shardOf } from './shard.ts';

const INSTALLS_AT_ONCE = 3;

const TIMEOUT_SECONDS = { standIn: 60, live: 180 };

/** Gives the current result for a cell of this client, if one says anything about it. */
function currentResultsOf(
  who: ClientIdentity,
  current: Summary[],
): (spec: TestSpec, id?: string) => Summary | undefined {
  const { identity } = who;
  const own = current.filter(({ cause, submitted }) => !submitted && !isLabsOwn(cause));
  // A command's version is not known until it has run, so a result of any version of it counts.
  const seen = (client: Head['client']): Head['client'] =>
    identity.version === UNKNOWN_VERSION ? { ...client, version: UNKNOWN_VERSION } : client;
  const latest = new Map(own.map((each) => [cellKey({ ...each, client: seen(each.client) }), each]));
  return (spec, id = spec.case.id) => latest.get(cellKey({ ...coordinatesOf(who, spec), case: id }));
}

/** Gives the results of a client whose case and driver are unchanged. */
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

/** Leaves each plan the tests of the shard, if one was asked for. */
function keepShard(plans: ClientPlan[], { shard, onWarning }: RunOptions, onEvent: OnEvent): void {
  if (!shard) return;
  for (const id of unique(plans.filter(({ version }) => version === 'latest').map((plan) => plan.id)))
    if (shard.count > 1) onWarning?.(`${id}@latest may be another release in each shard. Give them all one version.`);
  const { kept, summary } = shardOf(plans, shard, defaults().baseline);
  for (const plan of plans) plan.tests = plan.tests.filter((spec) => kept.has(spec));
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
  const smokeCase = defaults().baseline;
  const required = requiredCases(cases, options);

  function testsOf(client: string, who: Pick<ClientIdentity, 'driver' | 'profile'>): TestSpec[] {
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

  /** The tests that earlier results leave to be run. */
  function remaining(tests: TestSpec[], who: ClientIdentity): TestSpec[] {
    const resultOf = currentResultsOf(who, storedFor(who));
    const open = tests
      .map((spec) => ({
        ...spec,
        before: resultOf(spec)?.status,
        smokeBefore: options.missing ? resultOf(spec, smokeCase)?.status : undefined,
      }))
      .filter(({ before }) => !(options.missing && before));
    const needed = options.missing ? worthRunning(open, who, resultOf, onEvent) : open;
    return withDependencies(needed, { who, options, required, resultOf, onEvent });
  }

  // Bad usage is found for every client before any is installed.
  const plans = wanted.map((each) => ({ ...each.client, ...each, tests: testsOf(each.client.id, each.client) }));
  const ownPlan = command && {
    ...command.identity,
    profile: command.profile,
    tests: testsOf(command.identity.id, command),
  };
  const everyone = [...plans, ...(ownPlan ? [ownPlan] : [])];
  // The split comes before all that may differ between machines: their results, and what they can install.
  keepShard(everyone, options, onEvent);
  const consults =
    options.missing || wanted.length > 0 || cases.some((each) => each.test.unless && isRequested(each, options));
  const busy = everyone.filter(({ tests }) => tests.length > 0).map(({ id }) => id);
  const storedFor = storedResults(consults ? busy : [], options);
  const own = command && ownPlan ? remaining(ownPlan.tests, command) : [];
  const resolved = new Set<string>();
  let workspace: Workspace | undefined;

  async function ready({
    client,
    version: asked,
    path,
    tests,
  }: Wanted & { tests: TestSpec[] }): Promise<PlannedTest[]> {
    const { id, profile, driver, driverHash } = client;
    if (options.shard && tests.length === 0) return [];
    try {
      const version = path === undefined ? await resolveVersion(driver.install, asked, signal) : 'local';
      const left = remaining(tests, { identity: { id, name: driver.name, version, driverHash }, profile, driver });
      if (left.length === 0 || resolved.has(`${id}@${version} ${profile}`)) return [];
      resolved.add(`${id}@${version} ${profile}`);
      const runnable = onWorkingSurfaces(left, `${id}@${asked}`, onEvent);
      if (runnable.length === 0) return [];
      if (path === undefined && !versionsInCache(client).includes(version))
        onEvent({ type: 'installing', client: `${id}@${version}` });
      workspace ??= new Workspace();
      const subject = await installedClient(client, path === undefined ? version : { path }, workspace, signal);
      return runnable.map((spec) => ({ ...spec, subject }));
    } catch (error) {
      const type = error instanceof MissingToolchain ? 'skipped' : 'install-failed';
      if (!signal.aborted) onEvent({ type, client: `${id}@${asked}`, reason: messageOf(error) });
      return [];
    }
  }

  const installs = plans.map((plan) => () => ready(plan));
  const installed = await new PQueue({ concurrency: INSTALLS_AT_ONCE })
    .addAll(installs, { throwOnTimeout: true })
    .finally(() => workspace?.close());
  return [...installed.flat(), ...(command ? own.map((spec) => ({ ...spec, subject: command })) : [])];
}
