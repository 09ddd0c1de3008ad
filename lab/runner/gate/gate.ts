import { directionOf, type Outcome } from '../../store/changes.ts';
import { limitOf } from '../../store/limit.ts';
import type { Summary } from '../../store/result.ts';
import { groupBy } from '../../util/collections.ts';
import { compareText } from '../../util/text.ts';
import type { RunReport } from '../run.ts';
import { type Baseline, type Expectation, entriesOf, expectationAt, pathOf } from './baseline.ts';
import { baselineProblems, type PlannedCell, uncomparedClients } from './coverage.ts';
import { hasChanged, type Tests } from './excuses.ts';
import { isVerdict, type RunCell } from './working.ts';

/** What each kind of finding is called, and whether it fails the gate. In the order in which they are reported. */
export const KINDS = {
  worse: { words: 'Worse than the baseline', fails: true },
  shrunk: { words: 'A limit shrank', fails: true },
  unjudged: { words: 'Could not be judged', fails: true },
  stale: { words: 'Better, so the baseline is stale', fails: true },
  flaky: { words: 'Changed, and marked as flaky', fails: false },
  grown: { words: 'A limit grew', fails: false },
  judged: { words: 'Has a verdict now', fails: false },
  gone: { words: 'No longer applies', fails: false },
  changed: { words: 'The case has changed', fails: false },
  new: { words: 'Not in the baseline', fails: false },
  same: { words: 'As expected', fails: false },
} as const;

export type GateFindingKind = keyof typeof KINDS;

/** A cell of a run, with what the baseline says of it. */
export interface Checked extends RunCell {
  expected?: Expectation | undefined;
  /** Undefined where there is no baseline. */
  kind?: GateFindingKind | undefined;
}

export interface Gate {
  cells: Checked[];
  /** What fails the gate and is not about one cell. */
  problems: string[];
  /** Undefined where there is no baseline. */
  passed: boolean | undefined;
}

/** What a gate needs to know besides a run's report. */
export interface Scope {
  /** The cases that ran. One that is not here is held to its whole hash, and to the judge's whole version. */
  tests?: Tests | undefined;
  /** Where the run is one shard of several: the cells of them all. */
  allShards?: PlannedCell[] | undefined;
}

function worst(results: Summary[]): Summary | undefined {
  const verdicts = results.filter(({ status }) => status !== 'test-failed');
  if (verdicts.length === 0) return results.at(-1);
  return verdicts.reduce((least, each) => (directionOf(least, each) === 'regression' ? each : least));
}

export function cellsOfRun({ results, unjudged }: RunReport): Checked[] {
  const placed = results.map((result) => {
    const { client, profile, case: id, transport, caseHash } = result;
    return { client: client.id, profile, case: id, transport, caseHash, result };
  });
  const judged = [...groupBy(placed, (each) => pathOf(each).join(' ')).values()].map((group) => ({
    ...group[0],
    result: worst(group.map(({ result }) => result)),
  }));
  const absent = unjudged.map(({ inapplicable, ...place }) => ({ ...place, result: undefined, absence: inapplicable }));
  return [...judged, ...absent].sort((a, b) => compareText(pathOf(a).join(' '), pathOf(b).join(' ')));
}

/** The limit that a baseline keeps of a result. */
export function limitIn({ measurement }: Outcome): number | undefined {
  return limitOf(measurement)?.value;
}

function compare({ result, absence }: Checked, expected: Expectation): GateFindingKind {
  // A case stops applying when the client drops a revision, and also when another case that it hangs on is mended.
  if (!result && absence !== undefined)
    return ['supported', 'partial'].includes(expected.status) && !/^It applies only/.test(absence) ? 'worse' : 'gone';
  if (!result || result.status === 'test-failed') return expected.status === 'test-failed' ? 'same' : 'unjudged';
  if (expected.status === 'test-failed') return result.status === 'supported' ? 'stale' : 'judged';
  const byStatus = directionOf({ status: expected.status }, { status: result.status });
  if (byStatus) return byStatus === 'fix' ? 'stale' : 'worse';
  const measurement =
    result.measurement && expected.limit !== undefined ? { ...result.measurement, value: expected.limit } : undefined;
  const byLimit = directionOf({ status: result.status, measurement }, result);
  return byLimit ? (byLimit === 'fix' ? 'grown' : 'shrunk') : 'same';
}

function wasCompared({ result, expected, kind }: Checked): boolean {
  return isVerdict(result?.status) && isVerdict(expected?.status) && kind !== 'changed';
}

function kindOf(cell: Checked, expected: Expectation | undefined, baseline: Baseline, tests: Tests): GateFindingKind {
  if (!expected) {
    // With no entry at all, nothing else would notice a client that does not even start.
    const untried = Object.keys(entriesOf(baseline, cell)).length === 0;
    return untried && cell.result?.status === 'test-failed' ? 'unjudged' : 'new';
  }
  if (hasChanged(cell, expected, baseline, tests)) return cell.absence === undefined ? 'changed' : 'gone';
  const kind = compare(cell, expected);
  return expected.flaky && kind !== 'same' ? 'flaky' : kind;
}

/** What is wrong with a run, whatever it is held against. */
export function runProblems(report: RunReport): string[] {
  const problems = report.failedInstalls.map(({ client, reason }) => `${client} could not be started: ${reason}`);
  const unskipped = (client: string): boolean => report.results.some((each) => each.client.id === client);
  problems.push(
    ...report.skipped
      .filter(({ client }) => !unskipped(client))
      .map(({ client, reason }) => `${client} was skipped: ${reason}`),
  );
  if (report.interrupted) problems.push('The run was interrupted.');
  // A shard may get no test, or only some that turn out not to apply.
  if (
    problems.length === 0 &&
    report.results.length === 0 &&
    !(report.shard && report.shard.count > 1 && report.shard.total > 0)
  )
    problems.push('No test had a result.');
  return problems;
}

/** Holds a run against a baseline. Without one, it only arranges the run for a report. */
export function gate(
  report: RunReport,
  baseline?: Baseline,
  platform: string = process.platform,
  { tests = new Map(), allShards }: Scope = {},
): Gate {
  const problems = runProblems(report);
  const ran = cellsOfRun(report);
  if (!baseline) return { cells: ran.filter(({ result }) => result), problems, passed: undefined };

  const order = Object.keys(KINDS);
  const cells = ran
    .map((cell) => ({ ...cell, expected: expectationAt(baseline, cell, platform) }))
    .filter(({ result, expected }) => result ?? expected)
    .map((cell) => ({ ...cell, kind: kindOf(cell, cell.expected, baseline, tests) }))
    .sort((a, b) => order.indexOf(a.kind) - order.indexOf(b.kind));
  const applying = allShards ?? cells.filter(({ absence }) => absence === undefined);
  problems.push(...baselineProblems(applying, baseline, platform, tests));
  const cellsPass = !cells.some(({ kind }) => KINDS[kind].fails);
  // One shard may rightly compare nothing, since the cells that have entries may all be in the others.
  if (cellsPass && problems.length === 0 && !allShards) problems.push(...uncomparedClients(cells, wasCompared));
  return { cells, problems, passed: cellsPass && problems.length === 0 };
}
