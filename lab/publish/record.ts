import { existsSync } from 'node:fs';
import type { Definition } from '../cases/schema.ts';
import type { Correction } from '../store/amendments.ts';
import { byTime, type Cell, cellKey } from '../store/cells.ts';
import type { Change } from '../store/changes.ts';
import { screenshotFile } from '../store/layout.ts';
import { briefOf, type Ledger, type LedgerEntry, readLedger } from '../store/ledger.ts';
import { lineAt } from '../store/lines.ts';
import { ReadModel } from '../store/read-model.ts';
import { type Result, type Retraction, type Summary, summarise } from '../store/result.ts';
import { readScreenshot } from '../store/screenshots.ts';
import { unique } from '../util/collections.ts';
import { compareText } from '../util/text.ts';
import { openExistingResults, type StoreOptions } from '../verdicts/open.ts';

/** With this many pages of results, and the archives of two years, the site stays well under 1 GB. */
const RECENT_RESULTS = 12_000;

export interface RecordOptions extends StoreOptions {
  casesDir?: string | undefined;
  /** How many results have a page on the site, and how many cells `matrix.json` holds before it keeps only changes. */
  recentResults?: number | undefined;
}

function inCellOrder(cells: Cell[]): Cell[] {
  return cells
    .map((cell) => [cellKey(cell), cell] as const)
    .sort(([a], [b]) => compareText(a, b))
    .map(([, cell]) => cell);
}

/** A whole results folder as it is published. Only its recent part is held in full, and traffic stays on disk. */
export class PublishedRecord {
  readonly ledger: Ledger;
  readonly retractions: Map<string, Retraction>;
  readonly model: ReadModel;
  /** Oldest first. In a short history these are all, the superseded and the retracted too. */
  readonly recent: Map<string, LedgerEntry>;
  /** The current cells of the recent releases. */
  readonly cells: Cell[];
  /** Over the whole history, the latest first. */
  readonly changes: Change[];
  /** The hashes of the screenshots of recent results that are there. */
  readonly screenshots = new Set<string>();
  /** Each form of a case that a test ran or a later verdict used. */
  readonly #definitions = new Set<Definition>();
  readonly #missingDefinitions = new Set<string>();
  readonly #summaries = new Map<LedgerEntry, Summary>();
  readonly #recentCells: Set<LedgerEntry>;

  constructor(options: RecordOptions) {
    const { results, onWarning } = openExistingResults(options);
    this.model = new ReadModel(results, onWarning, options.casesDir);
    this.retractions = this.model.retractions;
    this.ledger = readLedger(this.model, onWarning, (stored) => this.#noteDefinitions(stored));
    for (const key of this.#missingDefinitions) onWarning(`The definition of case ${key} is missing or changed.`);

    const { entries, changes } = this.ledger;
    const room = options.recentResults ?? RECENT_RESULTS;
    // Both sides of every change have a page, however old, and leave the less room for the others.
    const changed = new Set(changes.flatMap(({ before, after }) => [before, after]));
    this.#recentCells = this.ledger.newestCellsWithin(room - changed.size, (entry) => (changed.has(entry) ? 0 : 1));
    const chosen = new Set([...this.#recentCells, ...changed]);
    for (let at = entries.length - 1; at >= 0 && chosen.size < room; at--) chosen.add(entries[at] as LedgerEntry);
    this.recent = new Map(entries.filter((entry) => chosen.has(entry)).map((entry) => [entry.id, entry]));
    for (const entry of chosen) {
      const result = this.storedOf(entry);
      this.#summaries.set(entry, this.#latestSummary(entry, result));
      if (result.screenshot && existsSync(screenshotFile(results, result.screenshot)))
        this.screenshots.add(result.screenshot);
    }
    this.cells = inCellOrder([...this.#recentCells].map((entry) => this.#cellOf(entry)));
    this.changes = changes
      .map(({ direction, before, after }) => ({ direction, before: this.#cellOf(before), after: this.#cellOf(after) }))
      .sort((a, b) => byTime(b.after, a.after));
  }

  #noteDefinitions(stored: Summary): void {
    for (const { caseHash } of [stored, ...this.model.laterVerdictsOf(stored)]) {
      const definition = this.model.definitionOf({ case: stored.case, caseHash });
      if (definition) this.#definitions.add(definition);
      else this.#missingDefinitions.add(`${stored.case} ${caseHash}`);
    }
  }

  #latestSummary({ shape }: LedgerEntry, stored: Result): Summary {
    return this.model.latestSummary(summarise(stored, shape.summary.newer));
  }

  #cellOf(entry: LedgerEntry): Cell {
    const summary = this.#summaries.get(entry) ?? this.#latestSummary(entry, this.storedOf(entry));
    return { ...summary, flaky: entry.flaky, ...(entry.unsafe && { unsafe: true }) };
  }

  /** The recent cells, and each older one at which an answer changed. A lookup needs no others. */
  matrixCells(): Cell[] {
    const older = this.ledger.entries.filter((entry) => entry.changesAnswer && !this.#recentCells.has(entry));
    return older.length === 0 ? this.cells : inCellOrder([...this.cells, ...older.map((entry) => this.#cellOf(entry))]);
  }

  /** Whole for a recent result, and else only enough to list it. */
  summaryOf(entry: LedgerEntry): Summary {
    return this.#summaries.get(entry) ?? briefOf(entry);
  }

  /** Each form of each case that has run, in the order in which they last did. */
  definitions(): Definition[] {
    const lastUsed = new Set(this.ledger.entries.map(({ shape }) => shape).reverse());
    const latestFirst = [...lastUsed].flatMap(({ summary }) => this.definitionOf(summary) ?? []);
    return unique([...latestFirst, ...this.#definitions]).reverse();
  }

  definitionOf(result: Summary): Definition | undefined {
    return this.model.definitionOf(result);
  }

  correctionsOf({ id, shape }: LedgerEntry): Correction[] {
    return this.model.correctionsOf({ id, submitted: shape.summary.submitted });
  }

  screenshotOf(hash: string): Buffer | undefined {
    return readScreenshot(this.model.folder, hash);
  }

  lineOf(entry: LedgerEntry): string {
    return lineAt(this.model.folder, entry);
  }

  /** With its first verdict. */
  storedOf(entry: LedgerEntry): Result {
    return JSON.parse(this.lineOf(entry));
  }

  /** With its latest verdict. */
  resultOf(entry: LedgerEntry): Result {
    return this.model.latestResult(this.storedOf(entry));
  }
}
