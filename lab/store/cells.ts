import { z } from 'zod';
import { groupBy } from '../collections.ts';
import { digestOf } from '../digest.ts';
import { isLabsOwn } from '../judge/verdict.ts';
import { JUDGE_VERSION } from '../judge/versions.ts';
import { preferOwn } from '../support/own.ts';
import { compareText } from '../text.ts';
import { type Summary, summarySchema } from './result.ts';

/** The driver hash of every operator's result. Raise the number when a sitting could give other results. */
export const SITTING_HASH = digestOf({ sitting: 1 });

export const cellSchema = summarySchema.extend({
  flaky: z.boolean().describe('Whether runs of the same case, driver and judge disagree.'),
});

/** The latest result of one case, for one client version in one setting. */
export type Cell = z.infer<typeof cellSchema>;

/** Today's hash of each case, by id, and of each driver, by id and profile. One that is not named here is a user's own. */
export interface Today {
  cases: Map<string, string>;
  drivers: Map<string, string>;
  logins?: Map<string, string | undefined>;
}

type Coordinates = Pick<
  Summary,
  'client' | 'surface' | 'platform' | 'profile' | 'model' | 'case' | 'transport' | 'operator'
>;

/** Results that differ in any of these are never blended. */
export function cellKey({
  client,
  surface,
  platform,
  profile,
  model,
  transport,
  case: id,
  operator,
}: Coordinates): string {
  const hosted = operator?.plan === undefined ? [] : [operator.plan, model.name];
  return [client.id, client.version, surface, platform.os, profile, model.mode, ...hosted, id, transport].join('\0');
}

/** A cell over all the versions of its client. */
export function lineKey(result: Coordinates): string {
  return cellKey({ ...result, client: { ...result.client, version: '' } });
}

export function byTime(a: Summary, b: Summary): number {
  return compareText(a.startedAt, b.startedAt) || compareText(a.id, b.id);
}

/** Whether a result was made with today's case, driver and judge. */
export function isCurrent(
  { case: id, caseHash, client, profile, surface, judgeVersion, loginHash }: Summary,
  today: Today,
): boolean {
  const driverHash =
    surface === 'operator' ? SITTING_HASH : (today.drivers.get(`${client.id} ${profile}`) ?? client.driverHash);
  if (loginHash && today.logins?.has(client.id) && today.logins.get(client.id) !== loginHash) return false;
  return (
    judgeVersion === JUDGE_VERSION && caseHash === (today.cases.get(id) ?? caseHash) && client.driverHash === driverHash
  );
}

/** Every cell's results, oldest first, with the cells in a stable order. */
export function groupByCell<T extends Summary>(summaries: T[]): T[][] {
  const cells = groupBy(summaries.toSorted(byTime), cellKey);
  return [...cells].sort(([a], [b]) => compareText(a, b)).map(([, results]) => results);
}

/**
 * The result that stands for a cell: its latest, except that a submitted result never displaces one
 * that the lab ran, nor a fault of the lab a verdict.
 */
export function standing<T extends Summary>(results: T[]): T {
  const counted = preferOwn(results);
  return counted.findLast(({ cause }) => !isLabsOwn(cause)) ?? (counted.at(-1) as T);
}

/** `summaries` must be current, and not retracted. */
export function cellsOf(summaries: Summary[]): Cell[] {
  return groupByCell(summaries).map((results) => {
    const latest = standing(results);
    const alike = preferOwn(results).filter(
      ({ caseHash, client, cause }) =>
        caseHash === latest.caseHash && client.driverHash === latest.client.driverHash && !isLabsOwn(cause),
    );
    return { ...latest, flaky: alike.some(({ status }) => status !== latest.status) };
  });
}
