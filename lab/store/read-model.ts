// Folds the appended records into the stored results. Every command and the site read results through this.
import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { type Definition, testSchema } from '../cases/schema.ts';
import { experimentHash, judgingHash } from '../catalogue/hashes.ts';
import { JUDGE_VERSION } from '../judge/versions.ts';
import { PACKAGE_ROOT } from '../system/paths.ts';
import { cached } from '../util/collections.ts';
import {
  type Correction,
  type Equivalence,
  idsJudgedBy,
  isCorrection,
  judgementSchema,
  type LaterVerdict,
  readEquivalences,
  readLaterVerdicts,
  readRetractions,
} from './amendments.ts';
import { CurrentCases, releaseAfter } from './current-hashes.ts';
import { readDefinition } from './definitions.ts';
import { EquivalentHashes, type ExperimentPart, setupParts, staleReason } from './experiment.ts';
import { DEFAULT_RESULTS } from './layout.ts';
import { type Result, type Retraction, type Summary, summarise } from './result.ts';
import type { OnDamage } from './scan.ts';

/** One of the verdicts that a result has had. */
export type DatedVerdict = Pick<
  Summary,
  'status' | 'breach' | 'reason' | 'measurement' | 'caseHash' | 'judgeVersion'
> & {
  at: string;
  notApplicable?: string | undefined;
};

/** A result's original, or a submitted copy of it. */
type ResultCopy = { id: string; submitted?: unknown };

const NO_JUDGEMENT = Object.fromEntries(judgementSchema.keyof().options.map((name) => [name, undefined]));

export class ReadModel {
  readonly cases: CurrentCases;
  readonly retractions: Map<string, Retraction>;
  /** The folder's own. Those that come with the lab hold for every folder too. */
  readonly equivalences: Equivalence[];
  readonly hashes: EquivalentHashes;
  /** By the id of the result, oldest first. */
  readonly laterVerdicts = new Map<string, LaterVerdict[]>();
  readonly #definitions = new Map<string, Definition | undefined>();
  readonly #experimentHashOf = cached(({ test }: Definition) => experimentHash(test));

  constructor(
    readonly folder: string,
    onDamage: OnDamage,
    casesDir?: string,
  ) {
    this.cases = new CurrentCases(casesDir);
    this.retractions = readRetractions(folder, onDamage);
    this.equivalences = readEquivalences(folder, onDamage);
    const shipped = readEquivalences(join(PACKAGE_ROOT, DEFAULT_RESULTS), () => {});
    this.hashes = new EquivalentHashes([...shipped, ...this.equivalences]);
    for (const record of readLaterVerdicts(folder, onDamage)) {
      for (const id of idsJudgedBy(record)) this.laterVerdicts.set(id, [...(this.laterVerdicts.get(id) ?? []), record]);
    }
  }

  /** Undefined where it is missing or changed. */
  definitionOf({ case: id, caseHash }: Pick<Summary, 'case' | 'caseHash'>): Definition | undefined {
    const key = `${id} ${caseHash}`;
    if (!this.#definitions.has(key)) this.#definitions.set(key, readDefinition(this.folder, id, caseHash));
    return this.#definitions.get(key);
  }

  /** Oldest first. */
  laterVerdictsOf({ id, submitted }: ResultCopy): LaterVerdict[] {
    return this.laterVerdicts.get(id)?.filter((record) => !record.submitted === !submitted) ?? [];
  }

  correctionsOf(result: ResultCopy): Correction[] {
    return this.laterVerdictsOf(result).filter(isCorrection);
  }

  /** Whether it was imported with a verdict that this lab has not yet been able to check. */
  isUnchecked(stored: Summary): boolean {
    return stored.submitted?.unchecked === true && this.laterVerdictsOf(stored).length === 0;
  }

  /** A stored result with its latest verdict, and the rules that last gave it. The digest stays that of the line. */
  latestResult(stored: Result): Result {
    return this.#withLatestVerdict(stored);
  }

  /** The same for a summary, which also says whether its experiment is still today's. */
  latestSummary(stored: Summary): Summary {
    const latest = this.#withLatestVerdict(stored);
    const correction = this.correctionsOf(stored).at(-1);
    const summary = correction ? summarise(latest as Result, stored.newer) : { ...latest };
    summary.breach ??= null;
    if (correction) summary.correctedAt = correction.at;
    if (correction?.notApplicable) summary.notApplicable = correction.notApplicable;
    if (summary.submitted?.unchecked && !this.isUnchecked(stored))
      summary.submitted = { ...summary.submitted, unchecked: undefined };
    const newest = releaseAfter(stored.client);
    if (newest) summary.newestRelease = newest;

    const setup = setupParts(stored);
    const changed = this.changedParts(stored, setup);
    summary.stale = changed.length > 0;
    if (summary.stale) summary.staleReason = staleReason(changed);
    const hashes = setup.map(({ was }) => this.hashes.resolve(was));
    summary.setup = createHash('sha256').update(hashes.join()).digest('hex').slice(0, 12);
    return summary;
  }

  /** The verdicts that corrections have replaced, oldest first. */
  earlierVerdicts(stored: Summary): DatedVerdict[] {
    const first = { ...stored, at: stored.startedAt };
    const later = this.correctionsOf(stored).map(({ verdict, ...about }) => ({ ...verdict, ...about }));
    return [first, ...later].slice(0, -1).map((verdict) => {
      const { at, status, breach, reason, measurement, caseHash, judgeVersion, notApplicable } = verdict;
      return { at, status, breach, reason, measurement, caseHash, judgeVersion, notApplicable };
    });
  }

  /** The parts of a stored result's experiment that are not today's, nor declared equivalent to today's. */
  changedParts(stored: Summary, setup: ExperimentPart[] = setupParts(stored)): ExperimentPart[] {
    const parts = [...setup];
    const current = this.cases.get(stored.case);
    if (current && current.definition.hash !== stored.caseHash)
      parts.unshift({ name: 'case', was: this.experimentOf(stored), is: current.experimentHash });
    return parts.filter(({ was, is }) => !this.hashes.same(was, is));
  }

  /** The hash of what one form of a case did to a client. Without its definition that is unknown, and like no other. */
  experimentOf(result: Pick<Summary, 'case' | 'caseHash'>): string {
    const definition = this.definitionOf(result);
    return definition ? this.#experimentHashOf(definition) : result.caseHash;
  }

  /** Whether the rules have changed since a result's latest verdict, so that `rejudge` may correct it. */
  awaitsRejudging(latest: Summary): boolean {
    const current = this.cases.get(latest.case);
    if (latest.newer || latest.judgeVersion > JUDGE_VERSION) return false;
    if (!current || latest.stale || current.definition.hash === latest.caseHash)
      return latest.judgeVersion < JUDGE_VERSION;
    const test = testSchema.safeParse(this.definitionOf(latest)?.test).data;
    return test !== undefined && judgingHash(test, latest.judgeVersion) !== current.judgingHash;
  }

  #withLatestVerdict<T extends Summary>(stored: T): T {
    const last = this.laterVerdictsOf(stored).at(-1);
    if (!last) return stored;
    const correction = this.correctionsOf(stored).at(-1);
    const verdict = correction && { ...NO_JUDGEMENT, ...correction.verdict };
    return { ...stored, ...verdict, caseHash: last.caseHash, judgeVersion: last.judgeVersion };
  }
}
