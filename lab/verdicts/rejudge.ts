import type { Definition } from '../cases/schema.ts';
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
  type Rules,
  rulesFrom,
} from './judge-again.ts';
import { openExistingResults, type StoreOptions } from './open.ts';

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

/** How many corrections go into one file. An interrupted run keeps the files that it has written. */
const BATCH = 5000;

/** Judges results one by one, and appends what differs from their latest verdicts. */
class Rejudger {
  readonly report: RejudgeReport = { judged: 0, corrected: [], confirmed: 0, skipped: [] };
  readonly #at: string;
  #corrections: Correction[] = [];
  readonly #confirmed = new Map<Rules, string[]>();
  readonly #used = new Set<Rules>();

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
    const sameVerdict = isSameVerdict(latest, again.verdict);
    const sameApplicability = again.notApplicable === this.model.correctionsOf(id).at(-1)?.notApplicable;
    const neverChecked = stored.submitted?.unchecked && !this.model.laterVerdicts.has(id);
    if (!sameVerdict || !sameApplicability) this.#correct(latest, rules, again.verdict, again.notApplicable);
    else if (neverChecked || !areSameRules(latest, rules)) this.#confirm(id, rules);
  }

  finish(): RejudgeReport {
    const confirmations = [...this.#confirmed].map(
      ([rules, ids]): Confirmation =>
        withDigest({ formatVersion: FORMAT_VERSION, confirms: ids, ...this.#stamp(rules) }),
    );
    this.#append([...this.#corrections, ...confirmations]);
    return this.report;
  }

  /** Today's steps may look for what an older experiment never sent, so a recording of one keeps its own steps. */
  #rulesFor(stored: Result, definition: Definition | undefined): Rules | Obstacle {
    if (!definition) return { cannot: `the definition of its case, ${stored.case}, is missing or changed` };
    const own = rulesFrom(definition);
    const current = this.model.cases.get(stored.case);
    if (!current || ('cannot' in own && own.newer)) return own;
    return this.model.hashes.same(this.model.experimentOf(stored), current.experimentHash) ? current.definition : own;
  }

  #stamp(rules: Rules): Pick<Correction, 'caseHash' | 'judgeVersion' | 'at'> {
    this.#used.add(rules);
    return { caseHash: rules.hash, judgeVersion: JUDGE_VERSION, at: this.#at };
  }

  #confirm(id: string, rules: Rules): void {
    const ids = this.#confirmed.get(rules) ?? [];
    ids.push(id);
    this.#confirmed.set(rules, ids);
    this.report.confirmed++;
  }

  #correct(latest: Result, rules: Rules, verdict: Judgement, notApplicable: string | undefined): void {
    const { id, client, transport, status } = latest;
    this.#corrections.push(
      withDigest({
        formatVersion: FORMAT_VERSION,
        corrects: id,
        resultDigest: originalDigest(latest),
        ...this.#stamp(rules),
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
