import { basename, dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { z } from 'zod';
import { type Definition, definitionSchema } from '../cases/schema.ts';
import { groupBy } from '../collections.ts';
import { UsageError } from '../errors.ts';
import { compareText } from '../text.ts';
import { cellSchema } from './cells.ts';
import { replaceFile } from './files.ts';
import { identitiesIn, identitySchema } from './identities.ts';
import { type Entry, isSubmitted } from './ledger.ts';
import { PublishedRecord, type RecordOptions } from './record.ts';
import { FORMAT_VERSION, resultSchema, retractionSchema } from './result.ts';

export const BUDGET_BYTES = 50_000_000;
const MATRIX_FILE = 'matrix.json';

export const compatSchema = z
  .object({
    formatVersion: z.literal(FORMAT_VERSION),
    archives: z
      .array(z.object({ file: z.string(), results: z.int() }))
      .describe('Gzipped JSON Lines files, relative to this one, with the results that are not in it.'),
    cases: z.array(definitionSchema),
    retractions: z.array(retractionSchema).describe('A result that is named here must not be relied on.'),
    results: z.array(resultSchema),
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
  /** The size past which only each cell's latest result stays in the file, and only for the newest releases that fit. */
  budgetBytes?: number | undefined;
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

function* linesOf(record: PublishedRecord, entries: Entry[]): Generator<string> {
  for (const each of entries) yield record.lineOf(each);
}

function json(items: unknown[]): string[] {
  return items.map((item) => JSON.stringify(item));
}

/** Each batch of lines is a gzip member of its own, which keeps memory flat. */
function* archive(record: PublishedRecord, members: Entry[]): Generator<Buffer> {
  for (let from = 0; from < members.length; from += 100) {
    yield gzipSync(`${[...linesOf(record, members.slice(from, from + 100))].join('\n')}\n`);
  }
}

function inOrder(definitions: Iterable<Definition>): Definition[] {
  return [...definitions].sort((a, b) => compareText(`${a.id} ${a.hash}`, `${b.id} ${b.hash}`));
}

const bytesOf = (entries: Entry[]): number => entries.reduce((bytes, { length }) => bytes + length, 0);

/** Which file of the data set under this name each result is in: that one, or the archive of its month. */
export function placement(
  record: PublishedRecord,
  name: string,
  budgetBytes: number = BUDGET_BYTES,
): (entry: Entry) => string {
  const { entries } = record.ledger;
  const own = entries.filter((entry) => !isSubmitted(entry));
  const around =
    Buffer.byteLength(JSON.stringify([record.definitions(), [...record.retractions.values()]])) + 2 * entries.length;
  // Submitted results never push the lab's own into the archives.
  const [allFit, ownFit] = [bytesOf(entries) <= budgetBytes, bytesOf(own) <= budgetBytes];
  const latest = record.ledger.newestWithin(
    entries.filter(({ stands }) => stands),
    budgetBytes - around,
    ({ length }) => length,
  );
  return (entry) =>
    (isSubmitted(entry) ? allFit : ownFit) || latest.has(entry)
      ? name
      : `${name.replace(/\.json$/, '')}-archives/${entry.startedAt.slice(0, 7)}.jsonl.gz`;
}

/** The data set under this name, its archives and `matrix.json`, by their paths. */
export function exportedFiles(
  record: PublishedRecord,
  name: string,
  fileOf: (entry: Entry) => string,
): Map<string, Content> {
  const placed = groupBy(record.ledger.entries, fileOf);
  const files = new Map<string, Content>();
  const archives = [...placed]
    .filter(([file]) => file !== name)
    .map(([file, members]) => {
      files.set(file, () => archive(record, members));
      return { file, results: members.length };
    });
  files.set(name, () =>
    document({
      archives: json(archives),
      cases: json(inOrder(record.definitions())),
      retractions: json([...record.retractions.values()]),
      results: linesOf(record, placed.get(name) ?? []),
    }),
  );
  files.set(MATRIX_FILE, () => {
    const cells = record.tellingCells();
    const cases = inOrder(new Set(cells.flatMap((each) => record.definitionOf(each) ?? [])));
    const view = matrixSchema.parse({ formatVersion: FORMAT_VERSION, clients: identitiesIn(cells), cases, cells: [] });
    return document({ clients: json(view.clients), cases: json(view.cases), cells: json(cells) });
  });
  return files;
}

/** Writes `compat.json` and `matrix.json`. The same results always give the same bytes. */
export function exportResults(options: ExportOptions = {}): { files: string[]; results: number } {
  const { out = 'compat.json', budgetBytes } = options;
  if (basename(out) === MATRIX_FILE) throw new UsageError(`${out}: that name is taken by the file written beside it.`);
  const record = new PublishedRecord(options);
  for (const [name, content] of exportedFiles(record, basename(out), placement(record, basename(out), budgetBytes)))
    replaceFile(join(dirname(out), name), content());
  return { files: [out, join(dirname(out), MATRIX_FILE)], results: record.ledger.entries.length };
}
