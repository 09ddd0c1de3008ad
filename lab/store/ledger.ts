// Every result of a folder, in about 200 bytes each, so that years of them fit in memory.
import { cached, groupBy } from '../util/collections.ts';
import { compareVersions } from '../util/versions.ts';
import { byTime, type Cell, cellsOf, lineKey } from './cells.ts';
import { changesIn, type Direction, directionOf } from './changes.ts';
import type { Place } from './lines.ts';
import type { ReadModel } from './read-model.ts';
import { type Summary, summarise } from './result.ts';
import { allResults, type OnDamage } from './scan.ts';

/** What many results have in common, which is kept once. Its own id, time, version, reason and duration are blank. */
interface Shape {
  summary: Summary;
  /** The `lineKey` of its results. */
  line: string;
}

export interface LedgerEntry extends Pick<Place, 'file' | 'offset' | 'length'> {
  id: string;
  startedAt: string;
  run: string;
  version: string;
  shape: Shape;
  /** Whether it is the result that its cell shows. */
  isCell: boolean;
  /** Whether its cell answers otherwise than that of the release before, or is the first of its line. */
  changesAnswer: boolean;
  /** Whether its cell is of the newest release that was tested on this case, in this setting. */
  newest: boolean;
  flaky: boolean;
  unsafe?: Cell['unsafe'];
}

export interface LedgerChange {
  direction: Direction;
  before: LedgerEntry;
  after: LedgerEntry;
}

/** Enough of a result to place it and say how it ended. */
export function briefOf({ shape: { summary }, id, startedAt, run, version }: LedgerEntry): Summary {
  return { ...summary, id, startedAt, run, client: { ...summary.client, version } };
}

export function isSubmitted({ shape }: LedgerEntry): boolean {
  return shape.summary.submitted !== undefined;
}

/** A release that others have tested is counted apart from the same one in the lab's own runs. */
function releaseKey(entry: LedgerEntry): string {
  return `${entry.shape.summary.client.id} ${entry.version} ${isSubmitted(entry)}`;
}

function withoutParticulars(result: Summary): Summary {
  const blank = { id: '', startedAt: '', run: '', reason: null, clientInfo: null, durationMs: 0 };
  const summary = { ...result, ...blank, client: { ...result.client, version: '' } };
  if (result.submitted) summary.submitted = { ...result.submitted, at: '', digest: '' };
  return summary;
}

/** Whether `support()` would say the same from either cell. */
function answersAlike(before: Cell, after: Cell): boolean {
  return (
    before.status === after.status &&
    directionOf(before, after) === undefined &&
    before.caveats?.length === after.caveats?.length &&
    before.breach === after.breach &&
    before.unsafe === after.unsafe &&
    before.stale === after.stale &&
    !before.submitted === !after.submitted
  );
}

export class Ledger {
  /** Oldest first. */
  readonly entries: LedgerEntry[] = [];
  readonly changes: LedgerChange[] = [];
  /** By release: 0 for one that is the newest to have some cell, 1 for one that is the next, and so on. */
  readonly #ages = new Map<string, number>();

  /** `results` have their latest verdicts. */
  constructor(results: Iterable<[Summary, Place]>, isRetracted: (id: string) => boolean) {
    // Each parsed line brings its own copy of a text, and this keeps only the first.
    const shared = cached((text: string) => text);
    const shapeOf = cached((json: string): Shape => {
      const summary: Summary = JSON.parse(json);
      return { summary, line: shared(lineKey(summary)) };
    });
    for (const [result, { file, offset, length }] of results) {
      this.entries.push({
        id: result.id,
        startedAt: result.startedAt,
        run: shared(result.run),
        version: shared(result.client.version),
        shape: shapeOf(JSON.stringify(withoutParticulars(result))),
        file,
        offset,
        length,
        isCell: false,
        changesAnswer: false,
        newest: false,
        flaky: false,
      });
    }
    this.entries.sort(byTime);
    const valid = this.entries.filter(({ id }) => !isRetracted(id));
    for (const line of groupBy(valid, ({ shape }) => shape.line).values()) this.#markCells(line);
  }

  /** Finds the cells of one case in one setting, over all the versions of its client. */
  #markCells(line: LedgerEntry[]): void {
    const byId = new Map(line.map((entry) => [entry.id, entry]));
    const entryOf = ({ id }: Summary): LedgerEntry => byId.get(id) as LedgerEntry;
    const cells = cellsOf(line.map(briefOf)).sort((a, b) => compareVersions(a.client.version, b.client.version));

    for (const [index, cell] of cells.entries()) {
      const entry = entryOf(cell);
      const before = cells[index - 1];
      entry.isCell = true;
      entry.flaky = cell.flaky;
      if (cell.unsafe) entry.unsafe = true;
      entry.changesAnswer = before === undefined || !answersAlike(before, cell);
    }
    for (const oldestFirst of groupBy(cells.map(entryOf), isSubmitted).values()) {
      for (const [age, entry] of oldestFirst.toReversed().entries()) {
        const release = releaseKey(entry);
        entry.newest = age === 0;
        this.#ages.set(release, Math.min(age, this.#ages.get(release) ?? age));
      }
    }
    for (const { direction, before, after } of changesIn(cells))
      this.changes.push({ direction, before: entryOf(before), after: entryOf(after) });
  }

  /** The order in which releases are kept: the newest, then the lab's own by age, then those that others submitted. */
  #rankOf(entry: LedgerEntry): number {
    const age = this.#ages.get(releaseKey(entry)) ?? 0;
    return age > 0 && isSubmitted(entry) ? this.entries.length + age : age;
  }

  /**
   * Chooses cells release by release, newest first, until the room is used up. The newest release to have a cell is
   * kept even where there is no room for it.
   */
  newestCellsWithin(room: number, sizeOf: (entry: LedgerEntry) => number): Set<LedgerEntry> {
    const cells = this.entries.filter(({ isCell }) => isCell);
    const byRank = [...groupBy(cells, (entry) => this.#rankOf(entry))].sort(([a], [b]) => a - b);
    const kept = new Set<LedgerEntry>();
    let left = room;
    for (const [rank, entries] of byRank) {
      // The newest submitted cells take no room, so that they never push out an older release of the lab's own.
      const counted = rank === 0 ? entries.filter((entry) => !isSubmitted(entry)) : entries;
      for (const entry of counted) left -= sizeOf(entry);
      if (rank > 0 && left < 0) break;
      for (const entry of entries) kept.add(entry);
    }
    return kept;
  }
}

/** Reads a whole folder. `onResult` sees each result as it is stored. */
export function readLedger(model: ReadModel, onDamage: OnDamage, onResult?: (stored: Summary) => void): Ledger {
  function* scan(): Generator<[Summary, Place]> {
    for (const { result, place, newer } of allResults(model.folder, onDamage)) {
      const stored = summarise(result, newer);
      onResult?.(stored);
      yield [model.latestSummary(stored), place];
    }
  }
  return new Ledger(scan(), (id) => model.retractions.has(id));
}
