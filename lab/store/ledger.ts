// Every result of a folder, in about 200 bytes each, so that years of them fit in memory.
import { groupBy } from '../collections.ts';
import { compareVersions } from '../support/versions.ts';
import { compareText } from '../text.ts';
import { cellsOf, groupByCell, isCurrent, lineKey, standing, type Today } from './cells.ts';
import { changesIn, directionOf } from './changes.ts';
import { type Result, type Summary, summarise } from './result.ts';
import type { Place } from './scan.ts';

/** What many results have in common. Its own id, time, version, reason and duration mean nothing. */
interface Shape {
  summary: Summary;
  line: string;
}

export interface Entry extends Pick<Place, 'file' | 'offset' | 'length'> {
  id: string;
  startedAt: string;
  run: string;
  version: string;
  shape: Shape;
  /** Set where it stands for a cell: among all that are not retracted, or among the current ones. */
  stands: boolean;
  /** Set for a current cell. A `turn` is the first of its line, or unlike that of the version before. */
  cell: 'same' | 'turn' | undefined;
  flaky: boolean;
}

/** Enough of a result to place it and say how it ended. */
export function briefOf({ shape: { summary }, id, startedAt, run, version }: Entry): Summary {
  return { ...summary, id, startedAt, run, client: { ...summary.client, version } };
}

const releaseOf = ({ shape, version }: Entry): string =>
  `${shape.summary.client.id} ${version} ${isSubmitted({ shape })}`;

export function isSubmitted({ shape }: Pick<Entry, 'shape'>): boolean {
  return shape.summary.submitted !== undefined;
}

export class Ledger {
  /** Oldest first. */
  readonly entries: Entry[] = [];
  /** The two cells of each regression and fix. */
  readonly changes: { direction: 'regression' | 'fix'; before: Entry; after: Entry }[] = [];
  /** 0 for a release that is the newest to have some cell, 1 for one that is the next, and so on. */
  readonly #ages = new Map<string, number>();

  constructor(results: Iterable<[Result, Place]>, isRetracted: (id: string) => boolean, today: Today) {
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
        ...summarise(result),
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
        stands: false,
        cell: undefined,
        flaky: false,
      });
    }
    this.entries.sort((a, b) => compareText(a.startedAt, b.startedAt) || compareText(a.id, b.id));
    const valid = this.entries.filter(({ id }) => !isRetracted(id));
    for (const line of groupBy(valid, ({ shape }) => shape.line).values()) this.#settle(line, today);
  }

  /** Works out the cells of one case in one setting, over all the versions of its client. */
  #settle(line: Entry[], today: Today): void {
    const byId = new Map(line.map((entry) => [entry.id, entry]));
    const entryOf = ({ id }: Summary): Entry => byId.get(id) as Entry;
    const briefs = line.map(briefOf);
    const oldestFirst = <T extends Summary>(some: T[]): T[] =>
      some.sort((a, b) => compareVersions(a.client.version, b.client.version));
    const cells = oldestFirst(cellsOf(briefs.filter((each) => isCurrent(each, today))));
    for (const some of [oldestFirst(groupByCell(briefs).map(standing)), cells]) {
      for (const alike of groupBy(some.map(entryOf), isSubmitted).values()) {
        for (const [age, entry] of alike.reverse().entries()) {
          entry.stands = true;
          this.#ages.set(releaseOf(entry), Math.min(age, this.#ages.get(releaseOf(entry)) ?? age));
        }
      }
    }
    for (const [index, cell] of cells.entries()) {
      const before = cells[index - 1];
      const same =
        before?.status === cell.status &&
        !directionOf(before, cell) &&
        before.caveats?.length === cell.caveats?.length &&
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
  newestWithin(entries: Entry[], room: number, sizeOf: (entry: Entry) => number): Set<Entry> {
    const rankOf = (entry: Entry): number => {
      const age = this.#ages.get(releaseOf(entry)) ?? 0;
      return age > 0 && isSubmitted(entry) ? this.entries.length + age : age;
    };
    const kept = new Set<Entry>();
    let left = room;
    for (const [rank, alike] of [...groupBy(entries, rankOf)].sort(([a], [b]) => a - b)) {
      left -= alike.reduce((sum, entry) => sum + (rank === 0 && isSubmitted(entry) ? 0 : sizeOf(entry)), 0);
      if (left < 0 && rank > 0) break;
      for (const entry of alike) kept.add(entry);
    }
    return kept;
  }
}
