import { basename, dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { z } from 'zod';
import { type Definition, definitionSchema } from '../cases/schema.ts';
import { correctionSchema, equivalenceSchema } from '../store/amendments.ts';
import { cellSchema } from '../store/cells.ts';
import type { LedgerEntry } from '../store/ledger.ts';
import { FORMAT_VERSION, retractionSchema } from '../store/result.ts';
import { replaceFile } from '../system/files.ts';
import { groupBy } from '../util/collections.ts';
import { UsageError } from '../util/errors.ts';
import { compareText, thousands } from '../util/text.ts';
import { BUDGET_BYTES, exportedResultSchema, Placement } from './budget.ts';
import { identitiesIn, identitySchema } from './identities.ts';
import { PublishedRecord, type RecordOptions } from './record.ts';

const MATRIX_FILE = 'matrix.json';

export const compatSchema = z
  .object({
    formatVersion: z.literal(FORMAT_VERSION),
    archives: z
      .array(z.object({ file: z.string(), results: z.int() }))
      .describe('Gzipped JSON Lines files, relative to this one, with the results that are not whole in it.'),
    archivedCorrections: z
      .array(z.object({ file: z.string(), corrections: z.int() }))
      .default([])
      .describe('The same, with the corrections of the results that are not in it.'),
    cases: z.array(definitionSchema),
    retractions: z.array(retractionSchema).describe('A result that is named here must not be relied on.'),
    equivalences: z.array(equivalenceSchema).default([]),
    corrections: z
      .array(correctionSchema)
      .default([])
      .describe('Oldest first for each result. The last that names a result has its verdict.'),
    results: z.array(exportedResultSchema).describe('Each as it is stored, with its first verdict.'),
  })
  .meta({ title: 'compat.json' });

export const matrixSchema = z
  .object({
    formatVersion: z.literal(FORMAT_VERSION),
    clients: z.array(identitySchema).default([]),
    cases: z.array(definitionSchema.omit({ test: true })),
    cells: z
      .array(cellSchema)
      .describe(
        'A cell that is not here is not tested, or in a long history is an old one that was like the one before.',
      ),
  })
  .meta({ title: MATRIX_FILE });

export interface ExportOptions extends RecordOptions {
  /** By default `compat.json` in the working folder. `matrix.json` is written beside it. */
  out?: string | undefined;
  /** The size past which superseded results move to archives, and then traffic is abridged. */
  budgetBytes?: number | undefined;
  /** Puts every result whole into the one file, whatever its size. */
  full?: boolean | undefined;
}

/** Makes a file's content when it is wanted, piece by piece. */
export type Content = () => Iterable<string | Uint8Array>;

/** A JSON object of arrays with one item a line, so that a change to it is a readable diff. */
function* document(arrays: Record<string, Iterable<string>>): Generator<string> {
  yield `{"formatVersion":${FORMAT_VERSION}`;
  for (const [name, items] of Object.entries(arrays)) {
    yield `,\n"${name}":[`;
    let separator = '\n';
    for (const item of items) {
      yield separator + item;
      separator = ',\n';
    }
    yield '\n]';
  }
  yield '}\n';
}

function* linesOf<T>(items: T[], lineOf: (item: T) => string): Generator<string> {
  for (const item of items) yield lineOf(item);
}

function json(items: unknown[]): string[] {
  return items.map((item) => JSON.stringify(item));
}

/** Each batch of lines is a gzip member of its own, which keeps memory flat. */
function* archive<T>(items: T[], lineOf: (item: T) => string): Generator<Buffer> {
  for (let from = 0; from < items.length; from += 100) {
    const lines = items.slice(from, from + 100).map(lineOf);
    yield gzipSync(`${lines.join('\n')}\n`);
  }
}

/** Keeps each run's results together, so that a packed run is unpacked once. */
function byRun(entries: LedgerEntry[]): LedgerEntry[] {
  return [...groupBy(entries, ({ run, shape }) => `${run} ${shape.summary.client.id}`).values()].flat();
}

function inOrder(definitions: Iterable<Definition>): Definition[] {
  return [...definitions].sort((a, b) => compareText(`${a.id} ${a.hash}`, `${b.id} ${b.hash}`));
}

/** The data set's main file, its archives and `matrix.json`, by their paths. */
export function exportedFiles(record: PublishedRecord, placement: Placement): Map<string, Content> {
  const { entries } = record.ledger;
  const files = new Map<string, Content>();
  const archived = groupBy(entries, (entry) => placement.fileOf(entry));
  archived.delete(placement.name);
  for (const [file, members] of archived) files.set(file, () => archive(byRun(members), (each) => record.lineOf(each)));

  const correctionsOf = (some: LedgerEntry[]): object[] => some.flatMap(({ id }) => record.model.correctionsOf(id));
  const kept = entries.filter((entry) => placement.isInMainFile(entry));
  const older = correctionsOf(entries.filter((entry) => !placement.isInMainFile(entry)));
  const olderFile = placement.archivePath('corrections');
  if (older.length > 0) files.set(olderFile, () => archive(older, (each) => JSON.stringify(each)));

  files.set(placement.name, () =>
    document({
      archives: json([...archived].map(([file, members]) => ({ file, results: members.length }))),
      archivedCorrections: json(older.length > 0 ? [{ file: olderFile, corrections: older.length }] : []),
      cases: json(inOrder(record.definitions())),
      retractions: json([...record.retractions.values()]),
      equivalences: json(record.model.equivalences),
      corrections: json(correctionsOf(kept)),
      results: linesOf(kept, (entry) => placement.lineOf(entry)),
    }),
  );
  files.set(MATRIX_FILE, () => {
    const cells = record.matrixCells();
    const cases = inOrder(new Set(cells.flatMap((each) => record.definitionOf(each) ?? [])));
    const view = matrixSchema.parse({ formatVersion: FORMAT_VERSION, clients: identitiesIn(cells), cases, cells: [] });
    return document({ clients: json(view.clients), cases: json(view.cases), cells: json(cells) });
  });
  return files;
}

/** Writes `compat.json` and `matrix.json`. The same results always give the same bytes. */
export function exportResults(options: ExportOptions = {}): { files: string[]; results: number } {
  const { out = 'compat.json', budgetBytes = BUDGET_BYTES, full, onWarning } = options;
  if (basename(out) === MATRIX_FILE) throw new UsageError(`${out}: that name is taken by the file written beside it.`);
  const record = new PublishedRecord(options);
  const placement = new Placement(record, basename(out), full ? Infinity : budgetBytes);
  if (!placement.fits)
    onWarning?.(
      `${out}: its current cells pass ${thousands(budgetBytes)} bytes even without traffic. It holds them all.`,
    );
  for (const [name, content] of exportedFiles(record, placement)) replaceFile(join(dirname(out), name), content());
  return { files: [out, join(dirname(out), MATRIX_FILE)], results: record.ledger.entries.length };
}
