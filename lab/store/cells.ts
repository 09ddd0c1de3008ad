import { z } from 'zod';
import { brokeClient, isLabsOwn } from '../judge/verdict.ts';
import { groupBy } from '../util/collections.ts';
import { compareText } from '../util/text.ts';
import { preferOwn } from './own.ts';
import { type Summary, summarySchema } from './result.ts';

export const cellSchema = summarySchema.extend({
  flaky: z.boolean().describe('Whether runs of the same case, driver and judge disagree.'),
  unsafe: z
    .literal(true)
    .optional()
    .describe("Set where the case's input crashed or hung the client in every run, and there were several."),
});

/** The latest result of one case, for one client version in one setting. */
export type Cell = z.infer<typeof cellSchema>;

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

type Dated = Pick<Summary, 'startedAt' | 'id'>;

export function byTime(a: Dated, b: Dated): number {
  return compareText(a.startedAt, b.startedAt) || compareText(a.id, b.id);
}

/** Results are compared only where this is the same, so that a change in the lab never passes for one in the client. */
export function conditionsKey({ caseHash, judgeVersion, setup, client }: Summary): string {
  return `${caseHash} ${judgeVersion} ${setup ?? client.driverHash}`;
}

/** Every cell's results, oldest first, with the cells in a stable order. */
function groupByCell<T extends Summary>(summaries: T[]): T[][] {
  const cells = groupBy(summaries.toSorted(byTime), cellKey);
  return [...cells].sort(([a], [b]) => compareText(a, b)).map(([, results]) => results);
}

/**
 * The result that stands for a cell: its latest. But a submitted result never displaces one that the lab ran, nor a
 * fault of the lab a verdict, nor a stale verdict one of today's experiment.
 */
function effectiveResult(results: Summary[]): Summary {
  const counted = preferOwn(results);
  const verdicts = counted.filter(({ cause }) => !isLabsOwn(cause));
  return verdicts.findLast(({ stale }) => !stale) ?? verdicts.at(-1) ?? (counted.at(-1) as Summary);
}

/** A run without the plain tool call cannot tell why the client broke, so one result that can is enough. */
function isUnsafe(repeats: Summary[]): boolean {
  return repeats.length > 1 && repeats.every(brokeClient) && repeats.some(({ likelyCause }) => likelyCause);
}

/** `summaries` must have their latest verdicts, and not be retracted. */
export function cellsOf(summaries: Summary[]): Cell[] {
  const checked = summaries.filter(({ submitted }) => !submitted?.unchecked);
  return groupByCell(checked).flatMap((results) => {
    const latest = effectiveResult(results);
    if (latest.notApplicable) return [];
    const repeats = preferOwn(results).filter(
      (each) => conditionsKey(each) === conditionsKey(latest) && !isLabsOwn(each.cause) && !each.notApplicable,
    );
    const flaky = repeats.some(({ status }) => status !== latest.status);
    const unsafe = isUnsafe(repeats);
    return { ...latest, flaky, ...(unsafe && { unsafe }) };
  });
}
