import { existsSync, readdirSync } from 'node:fs';
import { join, sep } from 'node:path';
import { z } from 'zod';
import { isObject, tryParse } from '../../fixture-server/protocol/json.ts';
import { unique } from '../util/collections.ts';
import { digestOf, tryDigest } from '../util/digest.ts';
import { messageOf } from '../util/errors.ts';
import { lineAt, PACKED, type Place, readLinesFile } from './lines.ts';
import { newerWord } from './newer.ts';
import { FORMAT_VERSION, originalDigest, type Result, resultSchema } from './result.ts';

/** Told of each record that cannot be used. The rest are still read. */
export type OnDamage = (message: string) => void;

export interface ParsedRecord<T> {
  record: T;
  /** What it holds that only a newer lab knows. */
  newer: string[];
}

export interface StoredResult {
  result: Result;
  place: Place;
  newer: string[];
}

function linesFiles(folder: string): string[] {
  if (!existsSync(folder)) return [];
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((name) => name.replaceAll(sep, '/'));
  const holdsLines = (name: string): boolean => name.endsWith('.jsonl') || name.endsWith(`.jsonl${PACKED}`);
  return names.filter((name) => holdsLines(name) && !/(^|\/)[._]/.test(name)).sort();
}

export function resultFiles(results: string): string[] {
  return linesFiles(results);
}

export function filesUnder(results: string, folder: string): string[] {
  return linesFiles(join(results, folder)).map((file) => join(folder, file));
}

/** The record on a line, or in words why it is not one. */
export function readRecord<T>(
  text: string,
  schema: z.ZodType<T>,
  { last, name }: { last?: boolean; name?: string } = {},
): ParsedRecord<T> | string {
  const value = tryParse(text);
  if (!isObject(value)) return last ? 'the last line is torn' : 'the line is not a JSON object';
  const { digest, ...rest } = value;
  if (typeof rest.formatVersion === 'number' && rest.formatVersion > FORMAT_VERSION) {
    return `format version ${rest.formatVersion} needs a newer mcp-lab`;
  }
  const newer: string[] = [];
  for (const issue of schema.safeParse(value).error?.issues ?? []) {
    const word = newerWord(issue, value);
    if (word === undefined) return `${z.core.toDotPath(issue.path)}: ${issue.message}`;
    newer.push(word);
  }
  const it = name ?? (typeof rest.id === 'string' ? `result ${rest.id}` : 'the record');
  if (!digest || digest !== tryDigest(rest))
    return `${it} does not match its digest, so it was changed after it was stored`;
  const { submitted, ...original } = rest;
  if (isObject(submitted) && submitted.digest !== digestOf(original))
    return `${it} does not match the digest that it was sent with, so it was changed after it was imported`;
  return { record: value as T, newer: unique(newer) };
}

function* records<T>(
  results: string,
  file: string,
  schema: z.ZodType<T>,
  onDamage: OnDamage,
): Generator<ParsedRecord<T> & { place: Place }> {
  let bytes: Buffer;
  try {
    bytes = readLinesFile(join(results, file));
  } catch (error) {
    return onDamage(`${join(results, file)}: cannot be read: ${messageOf(error)}`);
  }
  for (let offset = 0, line = 1; offset < bytes.length; line++) {
    const newline = bytes.indexOf('\n', offset);
    const end = newline === -1 ? bytes.length : newline;
    // Trimming drops the byte order mark and carriage returns that a checkout or an editor may add.
    const text = bytes.toString('utf8', offset, end).trim();
    const parsed = text === '' ? undefined : readRecord(text, schema, { last: newline === -1 });
    if (typeof parsed === 'string') onDamage(`${join(results, file)}:${line}: ${parsed}`);
    else if (parsed) yield { ...parsed, place: { file, line, offset, length: end - offset } };
    offset = end + 1;
  }
}

export function* resultsIn(results: string, file: string, onDamage: OnDamage): Generator<StoredResult> {
  for (const { record, place, newer } of records(results, file, resultSchema, onDamage))
    yield { result: record, place, newer };
}

/** The lab's own results come before all the submitted ones, which wait on disk. */
function* ownFirst(results: string, onDamage: OnDamage): Generator<StoredResult> {
  const submitted: Omit<StoredResult, 'result'>[] = [];
  for (const file of resultFiles(results)) {
    for (const { result, ...about } of resultsIn(results, file, onDamage)) {
      if (result.submitted) submitted.push(about);
      else yield { result, ...about };
    }
  }
  for (const about of submitted) yield { result: JSON.parse(lineAt(results, about.place)), ...about };
}

/** Every sound result, once: folders that were merged by copying may hold one twice, or with a submitted copy of it. */
export function* allResults(results: string, onDamage: OnDamage): Generator<StoredResult> {
  const digests = new Map<string, string>();
  for (const stored of ownFirst(results, onDamage)) {
    const { result, place } = stored;
    const earlier = digests.get(result.id);
    if (earlier === undefined) {
      digests.set(result.id, originalDigest(result));
      yield stored;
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
    for (const { record } of records(results, file, schema, onDamage)) yield record;
}
