import type { Breach, Definition } from '../cases/schema.ts';
import { isUnmetRequirement } from '../judge/applies.ts';
import type { Status } from '../judge/verdict.ts';
import { JUDGE_VERSION } from '../judge/versions.ts';
import { appendRecords, type Confirmation, type Correction, type Judgement } from '../store/amendments.ts';
import { storeDefinition } from '../store/definitions.ts';
import { VERDICTS } from '../store/layout.ts';
import { ReadModel } from '../store/read-model.ts';
import { FORMAT_VERSION, originalDigest, type Result, withDigest } from '../store/result.ts';
import { allResults, type StoredResult } from '../store/scan.ts';
import {
  areSameRules,
  isSameVerdict,
  judgeAgain,
  newerObstacle,
  type Obstacle,
  type Rejudged,
  type Rules,
  rulesFrom,
} from './judge-again.ts';
import { openExistingResults, type StoreOptions } from './open.ts';
import { Requirements } from './requirements.ts';

export interface RejudgeOptions extends StoreOptions {
  /** A folder of the user's own cases, whose rules count for the results of those cases. */
  casesDir?: string | undefined;
  /** Only reports what it would append. */
  dryRun?: boolean | undefined;
}

export interface CorrectedVerdict {
  id: string;
  client: string;
  version: string;
  case: string;
  transport: string;
  /** The two are the same where only the steps, the number, the caveats or the wording differ. */
  before: Status;
  after: Status;
  breachBefore: Breach | null;
  breachAfter: Breach | null;
  notApplicable?: string | undefined;
}

export interface RejudgeReport {
  /** How many recordings were judged. */
  judged: number;
  corrected: CorrectedVerdict[];
  /** How many got the same verdict from rules that have changed. */
  confirmed: number;
  /** Those that this lab cannot judge. They keep their verdicts. */
  skipped: { id: string; cause: string }[];
}

export interface ToRejudge extends Pick<StoredResult, 'result' | 'newer'> {
  /** The form of its case to judge it by where the lab has none, in place of the one that last did. */
  definition?: Definition | undefined;
}

type Stamp = Pick<Correction, 'caseHash' | 'judgeVersion' | 'at' | 'submitted'>;

interface Judged extends Rejudged {
  latest: Result;
  rules: Rules;
  unchecked: boolean;
}

/** How many corrections go into one file. An interrupted run keeps the files that it has written. */
const BATCH = 5000;

/** Judges results one by one, and appends what differs from their latest verdicts. */
class Rejudger {
  readonly report: RejudgeReport = { judged: 0, corrected: [], confirmed: 0, skipped: [] };
  readonly #at: string;
  #corrections: Correction[] = [];
  /** By the stamp that they share. */
  readonly #confirmed = new Map<string, { stamp: Stamp; ids: string[] }>();
  readonly #used = new Set<Rules>();
  readonly #requirements = new Requirements();
  /** Those whose case requires another, which may be judged after them. */
  readonly #waiting: Judged[] = [];

  constructor(
    private readonly model: ReadModel,
    private readonly options: RejudgeOptions,
  ) {
    // The latest verdict is found by its time, and another machine's clock may be ahead of this one's.
    let time = Date.now();
    for (const records of model.laterVerdicts.values()) time = Math.max(time, Date.parse(records.at(-1)?.at ?? '') + 1);
    this.#at = new Date(time).toISOString();
  }

  take({ result: stored, newer, definition }: ToRejudge): void {
    const { id } = stored;
    if (this.model.retractions.has(id)) return;
    const latest = this.model.latestResult(stored);
    const rules = newerObstacle(latest, newer) ?? this.#rulesFor(stored, definition ?? this.model.definitionOf(latest));
    if ('cannot' in rules) return void this.report.skipped.push({ id, cause: rules.cannot });
    const again = judgeAgain(stored, rules);
    if ('cannot' in again) return void this.report.skipped.push({ id, cause: again.cannot });

    this.report.judged++;
    if (!again.notApplicable) this.#requirements.add(stored, again.verdict);
    const judged = { ...again, latest: { ...latest, traffic: [] }, rules, unchecked: this.model.isUnchecked(stored) };
    if (rules.test.requires && !again.notApplicable) this.#waiting.push(judged);
    else this.#compare(judged);
  }

  finish(): RejudgeReport {
    for (const judged of this.#waiting) this.#compare({ ...judged, notApplicable: this.#unmetRequirement(judged) });
    const confirmations = [...this.#confirmed.values()].map(
      ({ stamp, ids }): Confirmation => withDigest({ formatVersion: FORMAT_VERSION, confirms: ids, ...stamp }),
    );
    this.#append([...this.#corrections, ...confirmations]);
    return this.report;
  }

  #compare({ latest, rules, verdict, notApplicable, unchecked }: Judged): void {
    const sameApplicability = notApplicable === this.model.correctionsOf(latest).at(-1)?.notApplicable;
    if (!isSameVerdict(latest, verdict) || !sameApplicability) this.#correct(latest, rules, verdict, notApplicable);
    else if (unchecked || !areSameRules(latest, rules)) this.#confirm(latest, rules);
  }

  /** Where the required result is not among those that are being judged, what was found before stands. */
  #unmetRequirement({ latest, rules: { test } }: Judged): string | undefined {
    const { requires = '' } = test;
    if (this.#requirements.has(latest, requires)) return this.#requirements.unmet(latest, requires);
    const before = this.model.correctionsOf(latest).at(-1)?.notApplicable;
    return isUnmetRequirement(test, before) ? before : undefined;
  }

  /** Today's steps may look for what an older experiment never sent, so a recording of one keeps its own steps. */
  #rulesFor(stored: Result, definition: Definition | undefined): Rules | Obstacle {
    if (!definition) return { cannot: `the definition of its case, ${stored.case}, is missing or changed` };
    const own = rulesFrom(definition);
    const current = this.model.cases.get(stored.case);
    if (!current || ('cannot' in own && own.newer)) return own;
    return this.model.hashes.same(this.model.experimentOf(stored), current.experimentHash) ? current.definition : own;
  }

  #stamp({ submitted }: Result, rules: Rules): Stamp {
    this.#used.add(rules);
    return { caseHash: rules.hash, judgeVersion: JUDGE_VERSION, at: this.#at, submitted: submitted ? true : undefined };
  }

  #confirm(result: Result, rules: Rules): void {
    const stamp = this.#stamp(result, rules);
    const key = `${result.case} ${stamp.caseHash} ${stamp.submitted}`;
    const confirmation = this.#confirmed.get(key) ?? { stamp, ids: [] };
    confirmation.ids.push(result.id);
    this.#confirmed.set(key, confirmation);
    this.report.confirmed++;
  }

  #correct(latest: Result, rules: Rules, verdict: Judgement, notApplicable: string | undefined): void {
    const { id, client, transport, status } = latest;
    this.#corrections.push(
      withDigest({
        formatVersion: FORMAT_VERSION,
        corrects: id,
        resultDigest: originalDigest(latest),
        ...this.#stamp(latest, rules),
        verdict,
        notApplicable,
      }),
    );
    this.report.corrected.push({
      id,
      client: client.id,
      version: client.version,
      case: latest.case,
      transport,
      before: status,
      after: verdict.status,
      breachBefore: latest.breach ?? null,
      breachAfter: verdict.breach ?? null,
      notApplicable,
    });
    if (this.#corrections.length < BATCH) return;
    this.#append(this.#corrections);
    this.#corrections = [];
  }

  /** The definitions come first, so that no record names one that is not there. */
  #append(records: object[]): void {
    if (this.options.dryRun) return;
    for (const rules of this.#used) storeDefinition(this.model.folder, rules);
    appendRecords(this.model.folder, VERDICTS, records);
  }
}

/** `rejudge`, for some of a folder's results. */
export function rejudgeSome(stored: Iterable<ToRejudge>, options: RejudgeOptions): RejudgeReport {
  const { results, onWarning } = openExistingResults(options);
  const rejudger = new Rejudger(new ReadModel(results, onWarning, options.casesDir), options);
  for (const each of stored) rejudger.take(each);
  return rejudger.finish();
}

/** Judges every stored recording by today's rules, and appends what differs. It starts no client, and changes no line. */
export function rejudge(options: RejudgeOptions = {}): RejudgeReport {
  const { results, onWarning } = openExistingResults(options);
  return rejudgeSome(allResults(results, onWarning), options);
}
