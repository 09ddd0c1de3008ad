import { availableParallelism } from 'node:os';
import { resolve } from 'node:path';
import type { Case } from '../cases/schema.ts';
import { defaults } from '../drivers/load.ts';
import { awaitsRequirement } from '../judge/applies.ts';
import { runName, type Summary, summarise } from '../store/result.ts';
import { compiled } from '../system/paths.ts';
import { networkSeal } from '../system/seal.ts';
import { askWorker } from '../system/worker.ts';
import { openResults } from '../verdicts/open.ts';
import type { OnEvent, TestLabel } from './events.ts';
import { execute } from './execute.ts';
import { checkNumbers, chosenCases, type RunOptions } from './options.ts';
import type { PlannedTest, RunConfig } from './plan.ts';
import { prepare } from './prepare.ts';
import type { ShardSummary } from './shard.ts';

export interface Unjudged extends TestLabel {
  profile: string;
  caseHash: string;
  /** Set where the case turned out not to apply. */
  inapplicable?: string | undefined;
}

export interface RunReport {
  /** Without their traffic; `onEvent` gets each whole. */
  results: Summary[];
  /** The tests that were planned, and got no result: they turned out not to apply, or were never reached. */
  unjudged: Unjudged[];
  /** The clients that lack a toolchain, or whose other cases were not run because the plain tool call failed. */
  skipped: { client: string; reason: string }[];
  failedInstalls: { client: string; reason: string }[];
  interrupted: boolean;
  /** Set where a shard was asked for. */
  shard?: ShardSummary | undefined;
}

function unjudgedOf(tests: PlannedTest[], results: Summary[], ruledOut: [TestLabel, string][]): Unjudged[] {
  const keyOf = (test: TestLabel, ...more: string[]): string =>
    [test.client, test.case, test.transport, ...more].join(' ');
  const judged = new Set(results.map((each) => keyOf({ ...each, client: each.client.id }, each.profile, each.surface)));
  const reasons = new Map(ruledOut.map(([test, reason]) => [keyOf(test), reason]));
  return tests.flatMap(({ subject: { identity, profile }, case: each, transport, surface }) => {
    const test = { client: identity.id, case: each.id, transport };
    const reason = reasons.get(keyOf(test));
    const inapplicable = awaitsRequirement(each.test, reason) ? undefined : reason;
    return judged.has(keyOf(test, profile, surface)) ? [] : [{ ...test, profile, caseHash: each.hash, inapplicable }];
  });
}

/**
 * Installs the clients, runs the tests and appends their results.
 * @throws UsageError before anything has run, and LabError if a result cannot be stored.
 */
export async function run(options: RunOptions = {}): Promise<RunReport> {
  return runCases(chosenCases(options), options);
}

/** The same, for a caller that has loaded the chosen cases. */
export async function runCases(cases: Case[], options: RunOptions): Promise<RunReport> {
  checkNumbers(options);
  const { results, onWarning } = openResults(options);
  const { signal = new AbortController().signal, repeat = 1, jobs = Math.min(availableParallelism(), 8) } = options;
  const report: RunReport = { results: [], unjudged: [], skipped: [], failedInstalls: [], interrupted: false };
  const inapplicable: [TestLabel, string][] = [];
  const onEvent: OnEvent = (event) => {
    if (event.type === 'not-applicable' && event.test) inapplicable.push([event.test, event.reason]);
    if (event.type === 'skipped') report.skipped.push({ client: event.client, reason: event.reason });
    if (event.type === 'result') report.results.push(summarise(event.result));
    if (event.type === 'install-failed') report.failedInstalls.push({ client: event.client, reason: event.reason });
    if (event.type === 'shard') report.shard = event.shard;
    options.onEvent?.(event);
  };

  const once = await prepare(cases, options, onEvent, signal);
  const tests = Array.from({ length: repeat }, () => once).flat();
  if (!signal.aborted) onEvent({ type: 'planned', tests: tests.filter(({ unasked }) => !unasked).length });

  const config: Omit<RunConfig, 'sealed'> = {
    results: resolve(results),
    run: runName(),
    jobs,
    retry: options.retry,
    smokeCase: defaults().baseline,
    modelName: options.live?.modelName,
  };
  const sealable = (test: PlannedTest): boolean => test.subject.driver !== undefined && !test.upstream;
  let open = tests;
  if (tests.some(sealable)) {
    const seal = networkSeal();
    if ('prefix' in seal) {
      const job = [tests.filter(sealable), { ...config, sealed: true }];
      await askWorker({ script: compiled('lab', 'runner', 'sealed-worker.ts') }, job, signal, onEvent);
      open = tests.filter((test) => !sealable(test));
    } else onWarning(`The clients are not cut off from the network: ${seal.unavailable}. The results say so.`);
  }
  if (open.length > 0) await execute(open, { ...config, sealed: false }, onEvent, signal);
  const asked = once.filter(({ unasked }) => !unasked);
  return { ...report, unjudged: unjudgedOf(asked, report.results, inapplicable), interrupted: signal.aborted };
}
