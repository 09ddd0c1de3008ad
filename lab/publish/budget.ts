// Keeps compat.json within its size. Whatever it leaves out or cuts is whole in an archive.
import { z } from 'zod';
import { isSubmitted, type LedgerEntry } from '../store/ledger.ts';
import { resultSchema } from '../store/result.ts';
import type { PublishedRecord } from './record.ts';

export const BUDGET_BYTES = 50_000_000;

/** For the names of the arrays, and the list of archives. */
const FRAME_BYTES = { fixed: 200, perMonth: 120 };

/** A comma and a line feed follow each item. */
const SEPARATOR_BYTES = 2;

export const exportedResultSchema = resultSchema.extend({
  abridged: z
    .object({
      archive: z.string().describe('The file that holds the whole result, which is what the digest covers.'),
      kept: z.enum(['cited', 'none']).describe('The events that its steps cite, or none at all.'),
      events: z.int().describe('How many events the whole recording has.'),
    })
    .optional()
    .describe('Set where the traffic was cut, to keep the file within its size.'),
});

/** How much of a result the main file holds. */
type Form = 'whole' | 'cited' | 'none' | 'archived';

/** Decides, for each result, how much of it is in the data set's main file. */
export class Placement {
  readonly #forms = new Map<LedgerEntry, Form>();
  readonly #sizes = { cited: new Map<LedgerEntry, number>(), none: new Map<LedgerEntry, number>() };
  /** The bytes that the results may take. */
  readonly #room: number;
  #used = 0;

  constructor(
    private readonly record: PublishedRecord,
    readonly name: string,
    budgetBytes: number = BUDGET_BYTES,
  ) {
    const { entries } = record.ledger;
    this.#room = budgetBytes - this.#frameBytes();
    for (const entry of entries) this.#used += this.#sizeOf(entry, 'whole');

    // What others submitted gives way first, so that it never pushes out the lab's own while anything else would do.
    const submitted = entries.filter(isSubmitted);
    this.#archive(submitted.filter(({ isCell }) => !isCell));
    this.#abridge(submitted, 'cited');
    this.#archive(entries.filter(({ isCell }) => !isCell));
    if (!this.fits) this.#archiveOldReleases();

    // A miss is proved by all that did not happen, so passes are cut first.
    const isPass = ({ shape }: LedgerEntry): boolean => shape.summary.status === 'supported';
    const [passes, misses] = [entries.filter(isPass), entries.filter((entry) => !isPass(entry))];
    for (const form of ['cited', 'none'] as const) for (const some of [passes, misses]) this.#abridge(some, form);
  }

  /** False only where there are so many current cells that they pass the budget with no traffic at all. */
  get fits(): boolean {
    return this.#used <= this.#room;
  }

  /** The file that holds the whole result. */
  fileOf(entry: LedgerEntry): string {
    return this.#formOf(entry) === 'whole' ? this.name : this.#archiveOf(entry);
  }

  isInMainFile(entry: LedgerEntry): boolean {
    return this.#formOf(entry) !== 'archived';
  }

  /** The result as the main file has it. */
  lineOf(entry: LedgerEntry): string {
    const form = this.#formOf(entry);
    return form === 'cited' || form === 'none' ? this.#abridged(entry, form) : this.record.lineOf(entry);
  }

  archivePath(file: string): string {
    return `${this.name.replace(/\.json$/, '')}-archives/${file}.jsonl.gz`;
  }

  #archiveOf({ startedAt }: LedgerEntry): string {
    return this.archivePath(startedAt.slice(0, 7));
  }

  #formOf(entry: LedgerEntry): Form {
    return this.#forms.get(entry) ?? 'whole';
  }

  #frameBytes(): number {
    const { record } = this;
    const items = [...record.definitions(), ...record.retractions.values(), ...record.model.equivalences];
    const months = new Set(record.ledger.entries.map(({ startedAt }) => startedAt.slice(0, 7))).size;
    const perMonth = FRAME_BYTES.perMonth + Buffer.byteLength(this.name);
    return bytesOf(items) + FRAME_BYTES.fixed + (months + 1) * perMonth;
  }

  #abridged(entry: LedgerEntry, kept: 'cited' | 'none'): string {
    const stored = this.record.storedOf(entry);
    const verdicts = [stored, ...this.record.model.correctionsOf(entry.id).map(({ verdict }) => verdict)];
    const cited = new Set(
      verdicts.flatMap(({ steps, caveats = [], lint = [] }) => [
        ...steps.flatMap(({ proof }) => proof),
        ...[...caveats, ...lint].map(({ seq }) => seq),
      ]),
    );
    const traffic = kept === 'cited' ? stored.traffic.filter(({ seq }) => cited.has(seq)) : [];
    const abridged = { archive: this.#archiveOf(entry), kept, events: stored.traffic.length };
    return JSON.stringify({ ...stored, traffic, abridged });
  }

  /** A result's corrections go where it goes, so they count towards its size. */
  #sizeOf(entry: LedgerEntry, form: Form): number {
    if (form === 'archived') return 0;
    const extra = bytesOf(this.record.model.correctionsOf(entry.id)) + SEPARATOR_BYTES;
    if (form === 'whole') return entry.length + extra;
    const size = this.#sizes[form].get(entry) ?? Buffer.byteLength(this.#abridged(entry, form));
    this.#sizes[form].set(entry, size);
    return size + extra;
  }

  #place(entry: LedgerEntry, form: Form): void {
    this.#used += this.#sizeOf(entry, form) - this.#sizeOf(entry, this.#formOf(entry));
    this.#forms.set(entry, form);
  }

  #archive(entries: LedgerEntry[]): void {
    if (!this.fits) for (const entry of entries) this.#place(entry, 'archived');
  }

  /** The cells of older releases stay where abridging makes room for all. Otherwise the newest keep their evidence. */
  #archiveOldReleases(): void {
    const { ledger } = this.record;
    const cells = ledger.entries.filter(({ isCell }) => isCell);
    const within = (form: Form): Set<LedgerEntry> =>
      ledger.newestCellsWithin(this.#room, (entry) => this.#sizeOf(entry, form));
    if (within('cited').size === cells.length) return;
    const kept = within('whole');
    this.#archive(cells.filter((entry) => !kept.has(entry)));
  }

  /** Cuts as few as will do, by starting with those that give the most room. */
  #abridge(entries: LedgerEntry[], form: 'cited' | 'none'): void {
    if (this.fits) return;
    const savings = entries
      .filter((entry) => this.isInMainFile(entry))
      .map((entry) => ({ entry, bytes: this.#sizeOf(entry, this.#formOf(entry)) - this.#sizeOf(entry, form) }))
      .filter(({ bytes }) => bytes > 0)
      .sort((a, b) => b.bytes - a.bytes);
    for (const { entry } of savings) {
      if (this.fits) return;
      this.#place(entry, form);
    }
  }
}

function bytesOf(items: object[]): number {
  return items.reduce((bytes, item) => bytes + Buffer.byteLength(JSON.stringify(item)) + SEPARATOR_BYTES, 0);
}
