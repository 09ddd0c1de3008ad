// Opens the files that `import` is given. Nothing in them is trusted yet.

import { statSync } from 'node:fs';
import { dirname, isAbsolute, join, resolve } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { z } from 'zod';
import { asObject, asString, dig, isObject, tryParse } from '../../fixture-server/protocol/json.ts';
import { decodeText } from '../system/text-file.ts';
import { unique } from '../util/collections.ts';
import { codeOf, messageOf, UsageError } from '../util/errors.ts';
import { DEFAULT_RESULTS, EQUIVALENCES, RETRACTIONS, VERDICTS } from './layout.ts';
import { readLinesFile, UNPACKED_BYTES } from './lines.ts';
import { FORMAT_VERSION } from './result.ts';
import { filesUnder, resultFiles } from './scan.ts';

/** What should be one record, as one line of JSON. `at` names its file and its place there. */
export interface IncomingLine {
  at: string;
  text: string;
}

export interface Incoming {
  results: IncomingLine[];
  retractions: IncomingLine[];
  /** Corrections, and from a folder confirmations too. */
  corrections: IncomingLine[];
  equivalences: IncomingLine[];
  /** The results folders that may hold its definitions and screenshots. */
  folders: string[];
  sender?: string | undefined;
  cases?: unknown[];
  screenshots?: Record<string, unknown>;
  /** Set for a compat.json, which holds no screenshots. */
  isExport?: boolean;
}

const KINDS = 'a submission, a compat.json, a run\'s .jsonl, the output of "run --json" or a results folder';

/** A submission or a compat.json. Its records stay loose, so that a bad one does not spoil the rest. */
const documentSchema = z.object({
  formatVersion: z.literal(FORMAT_VERSION),
  sender: z.string().optional(),
  archives: z.array(z.object({ file: z.string() })).default([]),
  archivedCorrections: z.array(z.object({ file: z.string() })).default([]),
  cases: z.array(z.unknown()).default([]),
  corrections: z.array(z.unknown()).default([]),
  equivalences: z.array(z.unknown()).default([]),
  retractions: z.array(z.unknown()).default([]),
  results: z.array(z.unknown()),
  screenshots: z.record(z.string(), z.unknown()).default({}),
});

/** Bytes that are not text are left for the digest to find, so that they spoil one result and not the file. */
function readText(file: string): string {
  try {
    const packed = readLinesFile(file);
    const bytes = file.endsWith('.gz') ? gunzipSync(packed, { maxOutputLength: UNPACKED_BYTES }) : packed;
    return decodeText(bytes);
  } catch (error) {
    const cause = codeOf(error) === 'ENOENT' ? 'there is no such file or folder' : messageOf(error);
    throw new UsageError(`${file}: cannot be read: ${cause}.`);
  }
}

function entryOf(at: string, value: unknown): IncomingLine {
  try {
    return { at, text: JSON.stringify(value) };
  } catch (error) {
    throw new UsageError(`${at}: cannot be read: ${messageOf(error)}.`);
  }
}

/** One record a line, or pretty-printed ones that follow each other, as jq writes them. */
function entriesIn(file: string, text: string = readText(file)): IncomingLine[] {
  const lines = text.split(/\r\n?|\n/).map((line) => line.trimEnd());
  const entries: IncomingLine[] = [];
  for (let index = 0; index < lines.length; index++) {
    const [at, first] = [`${file}:${index + 1}`, index];
    if (lines[first] === '{') while (index + 1 < lines.length && lines[index] !== '}') index++;
    const record = lines
      .slice(first, index + 1)
      .join('\n')
      .trim();
    const value = index > first ? tryParse(record) : undefined;
    if (record !== '') entries.push(value === undefined ? { at, text: record } : entryOf(at, value));
  }
  return entries;
}

function listed(file: string, name: string, values: unknown[]): IncomingLine[] {
  return values.map((value, index) => entryOf(`${file}: ${name}[${index}]`, value));
}

/** Undefined where the archive is not there. */
function archived(file: string, archive: string, onWarning: (message: string) => void): IncomingLine[] | undefined {
  if (isAbsolute(archive) || archive.split(/[\\/]/).includes('..'))
    throw new UsageError(`${file}: archives: "${archive}" is outside the file's folder.`);
  const path = join(dirname(file), archive);
  if (statSync(path, { throwIfNoEntry: false })?.isFile()) return entriesIn(path);
  onWarning(`${file}: its archive ${archive} is not beside it, so what it holds is left out.`);
  return undefined;
}

function openDocument(file: string, value: unknown, onWarning: (message: string) => void): Incoming {
  const { formatVersion } = asObject(value);
  if (typeof formatVersion === 'number' && formatVersion > FORMAT_VERSION)
    throw new UsageError(`${file}: format version ${formatVersion} needs a newer mcp-lab.`);
  const { data, error } = documentSchema.safeParse(value);
  if (error) {
    const problems = error.issues.map(({ path, message }) => `${file}: ${z.core.toDotPath(path)}: ${message}`);
    throw new UsageError(problems.join('\n'));
  }
  const archives = new Map(data.archives.map((archive) => [archive.file, archived(file, archive.file, onWarning)]));
  const isWholeInArchive = (result: unknown): boolean =>
    archives.get(asString(dig(result, 'abridged', 'archive')) ?? '') !== undefined;
  const inFile = listed(file, 'results', data.results).filter((_, index) => !isWholeInArchive(data.results[index]));
  const olderCorrections = data.archivedCorrections.flatMap((each) => archived(file, each.file, onWarning) ?? []);
  return {
    ...data,
    results: [...[...archives.values()].flatMap((entries) => entries ?? []), ...inFile],
    retractions: listed(file, 'retractions', data.retractions),
    corrections: [...olderCorrections, ...listed(file, 'corrections', data.corrections)],
    equivalences: listed(file, 'equivalences', data.equivalences),
    folders: [join(dirname(file), DEFAULT_RESULTS)],
    isExport: 'archives' in asObject(value),
  };
}

function entriesUnder(folder: string, name: string): IncomingLine[] {
  return filesUnder(folder, name).flatMap((file) => entriesIn(join(folder, file)));
}

function fieldOf(name: string, { text }: IncomingLine): unknown {
  return asObject(tryParse(text))[name];
}

/** Results with nothing around them. They may lie in a results folder, which then says what has become of them. */
function bare(results: IncomingLine[], folders: string[]): Incoming {
  const retractions = folders.flatMap((folder) => entriesUnder(folder, RETRACTIONS));
  const corrections = folders.flatMap((folder) => entriesUnder(folder, VERDICTS));
  const ids = new Set(retractions.length + corrections.length > 0 ? results.map((entry) => fieldOf('id', entry)) : []);
  return {
    results,
    folders,
    retractions: retractions.filter((entry) => ids.has(fieldOf('retracts', entry))),
    corrections: corrections.filter((entry) => ids.has(fieldOf('corrects', entry))),
    equivalences: [],
  };
}

function folderAbove(file: string): string {
  return resolve(file, '..', '..');
}

function openFolder(folder: string): Incoming {
  const files = resultFiles(folder).map((file) => join(folder, file));
  const retractions = entriesUnder(folder, RETRACTIONS);
  const equivalences = entriesUnder(folder, EQUIVALENCES);
  const corrections = entriesUnder(folder, VERDICTS);
  if (files.length + retractions.length + corrections.length + equivalences.length === 0)
    throw new UsageError(`${folder}: is no results folder, as it holds no run's .jsonl. Name the files to import.`);
  // It may be one client's folder, or hold the results folders of several machines.
  const others = unique(files.map(folderAbove)).filter((each) => each !== resolve(folder));
  const found = bare(
    files.flatMap((file) => entriesIn(file)),
    others,
  );
  return {
    results: found.results,
    folders: [folder, ...others],
    retractions: [...retractions, ...found.retractions],
    corrections: [...corrections, ...found.corrections],
    equivalences,
  };
}

function whyNot(text: string): string {
  if (text.trim() === '') return 'is empty';
  try {
    JSON.parse(text);
  } catch (error) {
    const several = isObject(tryParse(text.split('\n', 1)[0] ?? ''));
    if (!several && /^\s*[{[]/.test(text)) return `is cut short, or is not valid JSON (${messageOf(error)})`;
  }
  return 'holds no result with its recording';
}

/** @throws UsageError where it cannot be read, or is no file of results. */
export function openIncoming(file: string, onWarning: (message: string) => void): Incoming {
  try {
    if (statSync(file, { throwIfNoEntry: false })?.isDirectory()) return openFolder(file);
    const text = readText(file);
    const whole = tryParse(text);
    if (isObject(whole) && 'results' in whole) return openDocument(file, whole, onWarning);
    let results: IncomingLine[] = [];
    if (Array.isArray(whole)) results = listed(file, '', whole);
    else if (whole !== undefined && text.trim().includes('\n')) results = [entryOf(`${file}:1`, whole)];
    // A broken compat.json has results on lines of their own too.
    else if (!text.includes('\n"results":[')) results = entriesIn(file, text);
    if (!results.some((entry) => 'traffic' in asObject(tryParse(entry.text))))
      throw new UsageError(`${file}: ${whyNot(text)}. Give ${KINDS}.`);
    return bare(results, unique([folderAbove(file), resolve(file, '..')]));
  } catch (error) {
    throw codeOf(error) ? new UsageError(`${file}: cannot be read: ${messageOf(error)}.`) : error;
  }
}
