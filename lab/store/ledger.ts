// Every result of a folder, in about 200 bytes each, so that years of them fit in memory.
import { groupBy } from '../util/collections.ts';
import { compareText } from '../util/text.ts';
import { compareVersions } from '../util/versions.ts';
import { cellsOf, lineKey } from './cells.ts';
import { changesIn, directionOf } from './changes.ts';
import type { Place } from './lines.ts';
import type { ReadModel } from './read-model.ts';
import { type Summary, summarise } from './result.ts';
import { allResults, type OnDamage } from './scan.ts';

/** What many results have in common. Its own id, time, version, reason and duration mean nothing. */
interface Shape {
  summary: Summary;
  line: string;
}

export interface LedgerEntry extends Pick<Place, 'file' | 'offset' | 'length'> {
  id: string;
  startedAt: string;
  run: string;
  version: string;
  shape: Shape;
  /** Set where it stands for a cell. A `turn` is the first of its line, or unlike that of the version before. */
  cell: 'same' | 'turn' | undefined;
  /** Whether it stands for its case and setting in the newest release that was tested on them. */
  newest: boolean;
  flaky: boolean;
}

/** Enough of a result to place it and say how it ended. */
export function briefOf({ shape: { summary }, id, startedAt, run, version }: LedgerEntry): Summary {
  return { ...summary, id, startedAt, run, client: { ...summary.client, version } };
}

const releaseOf = ({ shape, version }: LedgerEntry): string =>
  `${shape.summary.client.id} ${version} ${isSubmitted({ shape })}`;

export function isSubmitted({ shape }: Pick<LedgerEntry, 'shape'>): boolean {
  return shape.summary.submitted !== undefined;
}

export class Ledger {
  /** Oldest first. */
  readonly entries: LedgerEntry[] = [];
  /** The two cells of each regression and fix. */
  readonly changes: { direction: 'regression' | 'fix'; before: LedgerEntry; after: LedgerEntry }[] = [];
  /** 0 for a release that is the newest to have some cell, 1 for one that is the next, and so on. */
  readonly #ages = new Map<string, number>();

  /** `results` have their latest verdicts. */
  constructor(results: Iterable<[Summary, Place]>, isRetracted: (id: string) => boolean) {
    const [shapes, words] = [new Map<string, Shape>(), new Map<string, string>()];
    const shared = (word: string): string => words.get(word) ?? (words.set(word, word).get(word) as string);
    for (const [result, { file, offset, length }] of results) {
      const { id, startedAt, run, client, submitted } = result;
      const bare = {
        id: '',
        startedAt: '',
        run: '',
        reason: null,
        clientInfo: null,
        durationMs: 0,
        client: { ...client, version: '' },
      };
      const summary = {
        ...result,
        ...bare,
        ...(submitted && { submitted: { ...submitted, at: '', digest: '' } }),
      };
      const key = JSON.stringify(summary);
      const shape = shapes.get(key) ?? { summary, line: shared(lineKey(summary)) };
      shapes.set(key, shape);
      this.entries.push({
        id,
        startedAt,
        run: shared(run),
        version: shared(client.version),
        shape,
        file,
        offset,
        length,
        cell: undefined,
        newest: false,
        flaky: false,
      });
    }
    this.entries.sort((a, b) => compareText(a.startedAt, b.startedAt) || compareText(a.id, b.id));
    const valid = this.entries.filter(({ id }) => !isRetracted(id));
    for (const line of groupBy(valid, ({ shape }) => shape.line).values()) this.#settle(line);
  }

  /** Works out the cells of one case in one setting, over all the versions of its client. */
  #settle(line: LedgerEntry[]): void {
    const byId = new Map(line.map((entry) => [entry.id, entry]));
    const entryOf = ({ id }: Summary): LedgerEntry => byId.get(id) as LedgerEntry;
    const cells = cellsOf(line.map(briefOf)).sort((a, b) => compareVersions(a.client.version, b.client.version));
    for (const alike of groupBy(cells.map(entryOf), isSubmitted).values()) {
      for (const [age, entry] of alike.reverse().entries()) {
        entry.newest = age === 0;
        this.#ages.set(releaseOf(entry), Math.min(age, this.#ages.get(releaseOf(entry)) ?? age));
      }
    }
    for (const [index, cell] of cells.entries()) {
      const before = cells[index - 1];
      const same =
        before?.status === cell.status &&
        !directionOf(before, cell) &&
        before.caveats?.length === cell.caveats?.length &&
        before.stale === cell.stale &&
        !before.submitted === !cell.submitted;
      Object.assign(entryOf(cell), { cell: same ? 'same' : 'turn', flaky: cell.flaky });
    }
    for (const { direction, before, after } of changesIn(cells))
      this.changes.push({ direction, before: entryOf(before), after: entryOf(after) });
  }

  /**
   * Those of the newest releases that fit, of entries that stand for cells. A release is kept or left whole, the newest
   * of each cell is always kept, and what someone submitted never pushes out the lab's own.
   */
  newestWithin(entries: LedgerEntry[], room: number, sizeOf: (entry: LedgerEntry) => number): Set<LedgerEntry> {
    const rankOf = (entry: LedgerEntry): number => {
      const age = this.#ages.get(releaseOf(entry)) ?? 0;
      return age > 0 && isSubmitted(entry) ? this.entries.length + age : age;
    };
    const kept = new Set<LedgerEntry>();
    let left = room;
    for (const [rank, alike] of [...groupBy(entries, rankOf)].sort(([a], [b]) => a - b)) {
      left -= alike.reduce((sum, entry) => sum + (rank === 0 && isSubmitted(entry) ? 0 : sizeOf(entry)), 0);
      if (left < 0 && rank > 0) break;
      for (const entry of alike) kept.add(entry);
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
