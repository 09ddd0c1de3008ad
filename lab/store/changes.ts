import { groupBy } from '../util/collections.ts';
import { compareVersions, isLocalBuild } from '../util/versions.ts';
import { byTime, type Cell, conditionsKey, lineKey } from './cells.ts';
import { limitOf } from './limit.ts';
import type { Summary } from './result.ts';

export type Outcome = Pick<Summary, 'status' | 'measurement'>;

export type Direction = 'regression' | 'fix';

const RANKS = { unsupported: 0, partial: 1, supported: 2 };

/** A limit in seconds, or one that a client's own wrapping counts towards, moves a little from run to run. */
const NOISE = 0.02;

/** Undefined where the two are alike, or where either test failed and so says nothing. */
export function directionOf(before: Outcome, after: Outcome): Direction | undefined {
  if (before.status === 'test-failed' || after.status === 'test-failed') return undefined;
  const [was, is] = [limitOf(before.measurement)?.value, limitOf(after.measurement)?.value];
  const moved = was !== undefined && is !== undefined && Math.abs(is - was) > was * NOISE ? is - was : 0;
  const step = RANKS[after.status] - RANKS[before.status] || moved;
  return step === 0 ? undefined : step < 0 ? 'regression' : 'fix';
}

export interface Change {
  direction: Direction;
  before: Cell;
  after: Cell;
}

/**
 * Where a cell differs from that of the last earlier release that has a verdict. All else must be the same: the case, the
 * driver, the judge and the setting. A flaky or submitted cell shows no change, and neither does one that a real model
 * took part in.
 */
export function changesIn(cells: Cell[]): Change[] {
  const steady = cells.filter(
    ({ status, flaky, client, model, submitted }) =>
      status !== 'test-failed' && !flaky && !submitted && model.mode !== 'live' && !isLocalBuild(client.version),
  );
  const lines = groupBy(steady, (cell) => `${lineKey(cell)} ${conditionsKey(cell)}`);
  const changes = [...lines.values()].flatMap((line) =>
    line
      .sort((a, b) => compareVersions(a.client.version, b.client.version))
      .flatMap((after, index) => {
        const before = line[index - 1];
        const direction = before && directionOf(before, after);
        return before && direction ? [{ direction, before, after }] : [];
      }),
  );
  return changes.sort((a, b) => byTime(b.after, a.after));
}
