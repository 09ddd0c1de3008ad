import { closeSync, existsSync, openSync, readdirSync, readFileSync, readSync } from 'node:fs';
import { join, sep } from 'node:path';
import { z } from 'zod';
import { isObject, tryParse } from '../../fixture-server/json.ts';
import { digestOf } from '../digest.ts';
import { messageOf } from '../errors.ts';
import { RETRACTIONS } from './layout.ts';
import {
  FORMAT_VERSION,
  originalDigest,
  type Result,
  type Retraction,
  resultSchema,
  retractionSchema,
} from './result.ts';

/** Where a record is: a file, relative to the results folder, and a line in it. */
export interface Place {
  file: string;
  line: number;
  offset: number;
  length: number;
}

/** Told of each record that cannot be used. The rest are still read. */
export type OnDamage = (message: string) => void;

function linesFiles(folder: string): string[] {
  if (!existsSync(folder)) return [];
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((name) => name.replaceAll(sep, '/'));
  return names.filter((name) => name.endsWith('.jsonl') && !/(^|\/)[._]/.test(name)).sort();
}

export function resultFiles(results: string): string[] {
  return linesFiles(results);
}

function filesUnder(results: string, folder: string): string[] {
  return linesFiles(join(results, folder)).map((file) => join(folder, file));
}

export function retractionFiles(results: string): string[] {
  return filesUnder(results, RETRACTIONS);
}

/** Undefined for what the lab cannot have stored: a number past the largest, or data nested too deeply to walk. */
function tryDigest(value: unknown): string | undefined {
  try {
    return digestOf(value);
  } catch {
    return undefined;
  }
}

/** The record on a line, or in words why it is not one. */
export function readRecord<T>(
  text: string,
  schema: z.ZodType<T>,
  { last, name }: { last?: boolean; name?: string } = {},
): T | string {
  const value = tryParse(text);
  if (!isObject(value)) return last ? 'the last line is torn' : 'the line is not a JSON object';
  const { digest, ...rest } = value;
  if (typeof rest.formatVersion === 'number' && rest.formatVersion > FORMAT_VERSION) {
    return `format version ${rest.formatVersion} needs a newer mcp-lab`;
  }
  const [issue] = schema.safeParse(value).error?.issues ?? [];
  if (issue) return `${z.core.toDotPath(issue.path)}: ${issue.message}`;
  const it = name ?? (typeof rest.id === 'string' ? `result ${rest.id}` : 'the record');
  if (!digest || digest !== tryDigest(rest))
    return `${it} does not match its digest, so it was changed after it was stored`;
  const { submitted, ...original } = rest;
  return isObject(submitted) && submitted.digest !== digestOf(original)
    ? `${it} does not match the digest that it was sent with, so it was changed after it was imported`
    : (value as T);
}

function* records<T>(results: string, file: string, schema: z.ZodType<T>, onDamage: OnDamage): Generator<[T, Place]> {
  let bytes: Buffer;
  try {
    bytes = readFileSync(join(results, file));
  } catch (error) {
    return onDamage(`${join(results, file)}: cannot be read: ${messageOf(error)}`);
  }
  for (let offset = 0, line = 1; offset < bytes.length; line++) {
    const newline = bytes.indexOf('\n', offset);
    const end = newline === -1 ? bytes.length : newline;
    // Trimming drops the byte order mark and carriage returns that a checkout or an editor may add.
    const text = bytes.toString('utf8', offset, end).trim();
    const record = text === '' ? undefined : readRecord(text, schema, { last: newline === -1 });
    if (typeof record === 'string') onDamage(`${join(results, file)}:${line}: ${record}`);
    else if (record) yield [record, { file, line, offset, length: end - offset }];
    offset = end + 1;
  }
}

export function resultsIn(results: string, file: string, onDamage: OnDamage): Generator<[Result, Place]> {
  return records(results, file, resultSchema, onDamage);
}

/** The lab's own results come before all the submitted ones, which wait on disk. */
function* ownFirst(results: string, onDamage: OnDamage): Generator<[Result, Place]> {
  const submitted: Place[] = [];
  for (const file of resultFiles(results)) {
    for (const [result, place] of resultsIn(results, file, onDamage)) {
      if (result.submitted) submitted.push(place);
      else yield [result, place];
    }
  }
  for (const place of submitted) yield [JSON.parse(lineAt(results, place)), place];
}

/** Every sound result, once: folders that were merged by copying may hold one twice, or with a submitted copy of it. */
export function* allResults(results: string, onDamage: OnDamage): Generator<[Result, Place]> {
  const digests = new Map<string, string>();
  for (const [result, place] of ownFirst(results, onDamage)) {
    const earlier = digests.get(result.id);
    if (earlier === undefined) {
      digests.set(result.id, originalDigest(result));
      yield [result, place];
    } else if (earlier !== originalDigest(result)) {
      onDamage(`${join(results, place.file)}:${place.line}: another result already has the id ${result.id}`);
    }
  }
}

/** The sound records of one of the folders that hold no test's results. */
export function* recordsUnder<T>(
  results: string,
  folder: string,
  schema: z.ZodType<T>,
  onDamage: OnDamage,
): Generator<T> {
  for (const file of filesUnder(results, folder))
    for (const [record] of records(results, file, schema, onDamage)) yield record;
}

/** By the id of the result that each withdraws. */
export function readRetractions(results: string, onDamage: OnDamage): Map<string, Retraction> {
  const found = [...recordsUnder(results, RETRACTIONS, retractionSchema, onDamage)];
  return new Map(found.map((retraction) => [retraction.retracts, retraction]));
}

/** The line of a record that a scan has found sound. */
export function lineAt(results: string, { file, offset, length }: Omit<Place, 'line'>): string {
  const descriptor = openSync(join(results, file), 'r');
  try {
    const bytes = Buffer.allocUnsafe(length);
    return bytes.toString('utf8', 0, readSync(descriptor, bytes, 0, length, offset)).trim();
  } finally {
    closeSync(descriptor);
  }
}
