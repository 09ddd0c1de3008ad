import { basename, dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { z } from 'zod';
import { type Definition, definitionSchema } from '../cases/schema.ts';
import { UsageError } from '../errors.ts';
import { compareText } from '../text.ts';
import { byTime, cellSchema, cellsOf, groupByCell, isCurrent, standing } from './cells.ts';
import { readDefinition } from './definitions.ts';
import { replaceFile } from './files.ts';
import { openExistingResults, type StoreOptions } from './open.ts';
import { FORMAT_VERSION, resultSchema, retractionSchema, type Summary, summarise } from './result.ts';
import { allResults, lineAt, type Place, readRetractions } from './scan.ts';
import { today } from './today.ts';

const BUDGET_BYTES = 50_000_000;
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
    cases: z.array(definitionSchema.omit({ test: true })),
    cells: z.array(cellSchema).describe('A cell that is not here is not tested.'),
  })
  .meta({ title: MATRIX_FILE });

export interface ExportOptions extends StoreOptions {
  /** By default `compat.json` in the working folder. `matrix.json` is written beside it. */
  out?: string | undefined;
  casesDir?: string | undefined;
  /** The size past which only each cell's latest result stays in the file. */
  budgetBytes?: number | undefined;
}

type Located = Summary & { place: Place };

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

function* linesOf(results: string, located: Located[]): Generator<string> {
  for (const { place } of located) yield lineAt(results, place);
}

function json(items: unknown[]): string[] {
  return items.map((item) => JSON.stringify(item));
}

/** One archive a month. Each batch of lines is a gzip member of its own, which keeps memory flat. */
function writeArchives(results: string, out: string, older: Located[]): { file: string; results: number }[] {
  const months = [...new Set(older.map(({ startedAt }) => startedAt.slice(0, 7)))];
  return months.map((month) => {
    const file = `${basename(out).replace(/\.json$/, '')}-archives/${month}.jsonl.gz`;
    const members = older.filter(({ startedAt }) => startedAt.startsWith(month));
    function* batches(): Generator<Buffer> {
      for (let from = 0; from < members.length; from += 500) {
        yield gzipSync(`${[...linesOf(results, members.slice(from, from + 500))].join('\n')}\n`);
      }
    }
    replaceFile(join(dirname(out), file), batches());
    return { file, results: members.length };
  });
}

/** Writes `compat.json` and `matrix.json`. The same results always give the same bytes. */
export function exportResults(options: ExportOptions = {}): { files: string[]; results: number } {
  const { results, onWarning } = openExistingResults(options);
  const { out = 'compat.json', budgetBytes = BUDGET_BYTES } = options;
  if (basename(out) === MATRIX_FILE) throw new UsageError(`${out}: that name is taken by the file written beside it.`);
  const retractions = readRetractions(results, onWarning);
  const all: Located[] = [];
  const definitions = new Map<string, Definition | undefined>();
  const keyOf = ({ case: id, caseHash }: Summary): string => `${id} ${caseHash}`;
  for (const [result, place] of allResults(results, onWarning)) {
    all.push({ ...summarise(result), place });
    if (definitions.has(keyOf(result))) continue;
    definitions.set(keyOf(result), readDefinition(results, result.case, result.caseHash));
    if (!definitions.get(keyOf(result))) onWarning(`The definition of case ${keyOf(result)} is missing or changed.`);
  }
  all.sort(byTime);
  const definitionsOf = (summaries: Summary[]): Definition[] =>
    [...new Set(summaries.map(keyOf))].sort(compareText).flatMap((key) => definitions.get(key) ?? []);

  const now = today(options.casesDir);
  const valid = all.filter(({ id }) => !retractions.has(id));
  const cells = cellsOf(valid.filter((each) => isCurrent(each, now)));
  const overBudget = all.reduce((bytes, { place }) => bytes + place.length, 0) > budgetBytes;
  const latest = new Set([...groupByCell(valid).map(standing), ...cells].map(({ id }) => id));
  const stays = ({ id }: Located): boolean => !overBudget || latest.has(id);

  const archives = writeArchives(
    results,
    out,
    all.filter((each) => !stays(each)),
  );
  replaceFile(
    out,
    document({
      archives: json(archives),
      cases: json(definitionsOf(all)),
      retractions: json([...retractions.values()]),
      results: linesOf(results, all.filter(stays)),
    }),
  );
  const matrixFile = join(dirname(out), MATRIX_FILE);
  const view = matrixSchema.parse({ formatVersion: FORMAT_VERSION, cases: definitionsOf(cells), cells });
  replaceFile(matrixFile, document({ cases: json(view.cases), cells: json(view.cells) }));
  return { files: [out, matrixFile], results: all.length };
}
