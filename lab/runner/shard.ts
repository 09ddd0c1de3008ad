// Splits a plan among machines. Each works out the whole split for itself, so nothing here may depend on the machine,
// on its results or on what it can install.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { asArray, dig, tryParse } from '../../fixture-server/protocol/json.ts';
import { dependencyOf } from '../cases/schema.ts';
import type { Cell } from '../store/cells.ts';
import { PACKAGE_ROOT } from '../system/paths.ts';
import { groupBy } from '../util/collections.ts';
import { digestOf } from '../util/digest.ts';
import { compareText } from '../util/text.ts';
import type { TestSpec } from './plan.ts';

/** The part of a plan to run: number `index`, from 1, of `count`. */
export interface Shard {
  index: number;
  count: number;
}

export interface ShardSummary extends Shard {
  /** Before `missing` leaves any out. */
  tests: number;
  /** The tests of the whole plan. */
  total: number;
  /** The expected time of its tests, one after another. */
  seconds: number;
  /** Shards with the same fingerprint belong to the same split. */
  fingerprint: string;
}

/** The tests of one client, with its version as it was asked for. */
export interface ClientPlan {
  id: string;
  version: string;
  profile: string;
  tests: TestSpec[];
}

/** A test's expected milliseconds. */
export type Estimate = (client: Pick<ClientPlan, 'id' | 'profile'>, spec: TestSpec) => number;

type Timed = Pick<Cell, 'case' | 'profile' | 'transport' | 'durationMs'> & { client: { id: string } };

/** Tests that go to a shard together. */
interface Bundle {
  tests: TestSpec[];
  ms: number;
}

/** One client on one transport. Its smoke test goes with its bundles to every shard that gets one. */
interface Lane {
  smoke: Bundle;
  bundles: Bundle[];
}

const UNKNOWN_MS = 3000;

/** A shard that lacks no more than this part of its share is not worth another client's install. */
const SLACK = 0.02;

function sum(bundles: Bundle[]): number {
  return bundles.reduce((total, { ms }) => total + ms, 0);
}

function medians(cells: Timed[], keyOf: (cell: Timed) => string): Map<string, number | undefined> {
  const middle = (group: Timed[]): number | undefined =>
    group.map(({ durationMs }) => durationMs).sort((a, b) => a - b)[group.length >> 1];
  return new Map([...groupBy(cells, keyOf)].map(([key, group]) => [key, middle(group)]));
}

/** The cell's own time in any version; or else what is usual for the client, or for the case. */
export function estimateFrom(cells: Timed[]): Estimate {
  const ofCell = medians(cells, (cell) => [cell.client.id, cell.profile, cell.case, cell.transport].join(' '));
  const ofClient = medians(cells, (cell) => cell.client.id);
  const ofCase = medians(cells, (cell) => cell.case);
  return ({ id, profile }, { case: each, transport, timeoutMs }) =>
    ofCell.get([id, profile, each.id, transport].join(' ')) ??
    (each.tags.includes('slow')
      ? (ofCase.get(each.id) ?? timeoutMs)
      : (ofClient.get(id) ?? ofCase.get(each.id) ?? UNKNOWN_MS));
}

/** By the package's own matrix, which is the same wherever the checkout is. */
export function shippedEstimate(): Estimate {
  const file = join(PACKAGE_ROOT, 'matrix.json');
  const cells = asArray(dig(existsSync(file) ? tryParse(readFileSync(file, 'utf8')) : undefined, 'cells')) as Cell[];
  return estimateFrom(cells.filter(({ surface, submitted }) => surface !== 'operator' && !submitted));
}

function laneOf(plan: ClientPlan, tests: TestSpec[], smokeCase: string, estimate: Estimate): Lane {
  const bundle = (some: TestSpec[]): Bundle => ({
    tests: some,
    ms: some.reduce((total, spec) => total + Math.max(1, Math.round(estimate(plan, spec))), 0),
  });
  const smoke = bundle(tests.filter((spec) => spec.case.id === smokeCase));
  const others = new Map(tests.filter((spec) => spec.case.id !== smokeCase).map((spec) => [spec.case.id, spec]));
  if (others.size === 0) return { smoke: bundle([]), bundles: [smoke] };
  /** The case at the end of a chain of dependencies. In a circle of them, the first by name. */
  const rootOf = (id: string, seen: string[] = []): string => {
    if (seen.includes(id)) return seen.slice(seen.indexOf(id)).sort(compareText)[0] ?? id;
    const spec = others.get(id);
    const next = spec && dependencyOf(spec.case.test);
    return next && others.has(next) ? rootOf(next, [...seen, id]) : id;
  };
  const chains = [...groupBy(others.values(), (spec) => rootOf(spec.case.id))].sort(([a], [b]) => compareText(a, b));
  return { smoke, bundles: chains.map(([, chain]) => bundle(chain)).sort((a, b) => b.ms - a.ms) };
}

/** Takes one of `count` shares out of the lanes: whole lanes while they fit, and then the longest bundles that do. */
function takeShare(lanes: Lane[], count: number): Bundle[] {
  const open = lanes.filter(({ bundles }) => bundles.length > 0);
  const share = count === 1 ? Infinity : sum(open.flatMap(({ smoke, bundles }) => [smoke, ...bundles])) / count;
  const taken: Bundle[] = [];
  let room = share;
  for (const lane of open) {
    const before = taken.length;
    lane.bundles = lane.bundles.filter((bundle) => {
      const needed = taken.length === before ? [lane.smoke, bundle] : [bundle];
      if (taken.length > 0 && sum(needed) > room) return true;
      taken.push(...needed);
      room -= sum(needed);
      return false;
    });
    if (room < SLACK * share) break;
  }
  return taken;
}

/**
 * The shards of a plan, without those at the end that get nothing. Clients are kept together, so that few are installed
 * twice. The order of the plans and of their tests makes no difference.
 */
export function split(plans: ClientPlan[], count: number, smokeCase: string, estimate: Estimate): Bundle[] {
  const lanes = plans
    .flatMap((plan) =>
      [...groupBy(plan.tests, ({ transport, surface }) => `${transport} ${surface}`)].map(([route, tests]) => ({
        key: [plan.id, plan.version, plan.profile, route].join(' '),
        ...laneOf(plan, tests, smokeCase, estimate),
      })),
    )
    .sort((a, b) => compareText(a.key, b.key));
  const shards: Bundle[] = [];
  while (lanes.some(({ bundles }) => bundles.length > 0)) {
    const taken = takeShare(lanes, count - shards.length);
    shards.push({ tests: taken.flatMap(({ tests }) => tests), ms: sum(taken) });
  }
  return shards;
}

/** The tests of the plans that fall to one shard. */
export function shardOf(
  plans: ClientPlan[],
  shard: Shard,
  smokeCase: string,
): { kept: Set<TestSpec>; summary: ShardSummary } {
  const shards = split(plans, shard.count, smokeCase, shippedEstimate());
  const names = new Map(
    plans.flatMap(({ id, version, profile, tests }) =>
      tests.map((spec) => [spec, [id, version, profile, spec.case.id, spec.transport].join(' ')] as const),
    ),
  );
  const fingerprint = digestOf(shards.map(({ tests }) => tests.map((spec) => names.get(spec)).sort())).slice(0, 8);
  const { tests = [], ms = 0 } = shards[shard.index - 1] ?? {};
  const summary = { ...shard, tests: tests.length, total: names.size, seconds: Math.round(ms / 1000), fingerprint };
  return { kept: new Set(tests), summary };
}
