// Opens the files that `import` is given. Nothing in them is trusted yet.

import { readFileSync, statSync } from 'node:fs';
import { dirname, isAbsolute, join, resolve } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { z } from 'zod';
import { asObject, isObject, tryParse } from '../../fixture-server/json.ts';
import { unique } from '../collections.ts';
import { codeOf, messageOf, UsageError } from '../errors.ts';
import { encodingOf } from '../text-file.ts';
import { DEFAULT_RESULTS } from './layout.ts';
import { FORMAT_VERSION } from './result.ts';
import { resultFiles, retractionFiles } from './scan.ts';

/** What should be one record, as one line of JSON. `at` names its file and its place there. */
export interface Entry {
  at: string;
  text: string;
}

export interface Incoming {
  results: Entry[];
  retractions: Entry[];
  /** The results folders that may hold its definitions and screenshots. */
  folders: string[];
  sender?: string | undefined;
  cases?: unknown[];
  screenshots?: Record<string, unknown>;
}

const KINDS = 'a submission, a compat.json, a run\'s .jsonl, the output of "run --json" or a results folder';

/** About the longest text that Node can hold. */
const UNPACKED_BYTES = 500_000_000;

/** A submission or a compat.json. Its records stay loose, so that a bad one does not spoil the rest. */
const documentSchema = z.object({
  formatVersion: z.literal(FORMAT_VERSION),
  sender: z.string().optional(),
  archives: z.array(z.object({ file: z.string() })).default([]),
  cases: z.array(z.unknown()).default([]),
  retractions: z.array(z.unknown()).default([]),
  results: z.array(z.unknown()),
  screenshots: z.record(z.string(), z.unknown()).default({}),
});

/** Bytes that are not text are left for the digest to find, so that they spoil one result and not the file. */
function readText(file: string): string {
  try {
    const packed = readFileSync(file);
    const bytes = file.endsWith('.gz') ? gunzipSync(packed, { maxOutputLength: UNPACKED_BYTES }) : packed;
    return new TextDecoder(encodingOf(bytes)).decode(bytes);
  } catch (error) {
    const cause = codeOf(error) === 'ENOENT' ? 'there is no such file or folder' : messageOf(error);
    throw new UsageError(`${file}: cannot be read: ${cause}.`);
  }
}

function entryOf(at: string, value: unknown): Entry {
  try {
    return { at, text: JSON.stringify(value) };
  } catch (error) {
    throw new UsageError(`${at}: cannot be read: ${messageOf(error)}.`);
  }
}

/** One record a line, or pretty-printed ones that follow each other, as jq writes them. */
function entriesIn(file: string, text: string = readText(file)): Entry[] {
  const lines = text.split(/\r\n?|\n/).map((line) => line.trimEnd());
  const entries: Entry[] = [];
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

function listed(file: string, name: string, values: unknown[]): Entry[] {
  return values.map((value, index) => entryOf(`${file}: ${name}[${index}]`, value));
}

function archived(file: string, archive: string, onWarning: (message: string) => void): Entry[] {
  if (isAbsolute(archive) || archive.split(/[\\/]/).includes('..'))
    throw new UsageError(`${file}: archives: "${archive}" is outside the file's folder.`);
  const path = join(dirname(file), archive);
  if (statSync(path, { throwIfNoEntry: false })?.isFile()) return entriesIn(path);
  onWarning(`${file}: its archive ${archive} is not beside it, so those results are left out.`);
  return [];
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
  const older = data.archives.flatMap((archive) => archived(file, archive.file, onWarning));
  return {
    ...data,
    results: [...older, ...listed(file, 'results', data.results)],
    retractions: listed(file, 'retractions', data.retractions),
    folders: [join(dirname(file), DEFAULT_RESULTS)],
  };
}

function retractionsIn(folder: string): Entry[] {
  return retractionFiles(folder).flatMap((file) => entriesIn(join(folder, file)));
}

/** Results with nothing around them. They may lie in a results folder, which then says which are retracted. */
function bare(results: Entry[], folders: string[]): Incoming {
  const field = (name: string, { text }: Entry): unknown => asObject(tryParse(text))[name];
  const retractions = folders.flatMap(retractionsIn);
  const ids = new Set(retractions.length > 0 ? results.map((entry) => field('id', entry)) : []);
  return { results, folders, retractions: retractions.filter((entry) => ids.has(field('retracts', entry))) };
}

function folderAbove(file: string): string {
  return resolve(file, '..', '..');
}

function openFolder(folder: string): Incoming {
  const files = resultFiles(folder).map((file) => join(folder, file));
  const retractions = retractionsIn(folder);
  if (files.length + retractions.length === 0)
    throw new UsageError(`${folder}: is no results folder, as it holds no run's .jsonl. Name the files to import.`);
  // It may be one client's folder, or hold the results folders of several machines.
  const others = unique(files.map(folderAbove)).filter((each) => each !== resolve(folder));
  const found = bare(
    files.flatMap((file) => entriesIn(file)),
    others,
  );
  return { ...found, folders: [folder, ...others], retractions: [...retractions, ...found.retractions] };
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
    let results: Entry[] = [];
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
