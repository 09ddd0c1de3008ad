import { matchCaseIds } from '../cases/load.ts';
import type { Definition } from '../cases/schema.ts';
import { clientIds } from '../drivers/load.ts';
import { UsageError, unknownName } from '../errors.ts';
import { compareVersions } from '../support/versions.ts';
import { byTime, type Cell, cellsOf, isCurrent } from './cells.ts';
import { readDefinition } from './definitions.ts';
import { replaceFile } from './files.ts';
import { retractionFile } from './layout.ts';
import { type Opened, openResults, type StoreOptions } from './open.ts';
import { FORMAT_VERSION, type Result, type Retraction, randomId, type Summary, withDigest } from './result.ts';
import { lineAt, readRetractions } from './scan.ts';
import { ResultIndex } from './sqlite-index.ts';
import { today } from './today.ts';

export interface QueryOptions extends StoreOptions {
  /** A folder of the user's own cases, so that a result of an older form of one is known to be outdated. */
  casesDir?: string | undefined;
  /** Globs of case ids. */
  cases?: string[] | undefined;
}

function ask<T>(
  options: StoreOptions,
  query: (index: ResultIndex, retractions: Map<string, Retraction>, opened: Opened) => T,
): T {
  const opened = openResults(options);
  const index = ResultIndex.open(opened.results, opened.onWarning);
  try {
    return query(index, readRetractions(opened.results, opened.onWarning), opened);
  } finally {
    index.close();
  }
}

/** `client` is an id, or `ID@VERSION`. */
function named(index: ResultIndex, client: string): { id: string; version: string | undefined } {
  const [, id = '', version] = /^([^@]*)(?:@(.*))?$/s.exec(client) ?? [];
  if (index.versions(id).size > 0 || clientIds().includes(id)) return { id, version };
  throw unknownName('client', id, [...index.clients(), ...clientIds()], '"mcp-lab matrix" shows those with results.');
}

export interface CurrentOptions extends QueryOptions {
  clients?: string[] | undefined;
  /** Only this many of each client's newest releases, and the newest of those that ran the most cases. */
  releases?: number | undefined;
}

export interface Current {
  /** Not retracted, and made with today's case, driver and judge. Of several that agree, only the latest. */
  current: Summary[];
  outdated: Summary[];
  /** How many releases `releases` left out. */
  earlier: number;
}

export function currentResults(options: CurrentOptions): Current {
  return ask(options, (index, retractions) => {
    const [now, retracted] = [today(options.casesDir), [...retractions.keys()]];
    const wanted = (options.clients?.length ? options.clients : index.clients()).map((client) => named(index, client));
    const patterns = options.cases ?? [];
    const cases =
      patterns.length > 0 &&
      new Set(matchCaseIds([...now.cases.keys(), ...wanted.flatMap(({ id }) => index.cases(id))], patterns));
    const found: Current = { current: [], outdated: [], earlier: 0 };
    for (const { id, version: only } of wanted) {
      const versions = [...index.versions(id)]
        .filter(([version]) => (only ?? version) === version)
        .sort(([a], [b]) => compareVersions(b, a));
      const full = Math.max(...versions.map(([, count]) => count)) / 2;
      let [left, hasFull] = [options.releases ?? Infinity, false];
      for (const [version, count] of versions) {
        if (left <= 0 && (hasFull || count < full)) {
          found.earlier++;
          continue;
        }
        const own = index.representatives(id, version, retracted).filter((each) => !cases || cases.has(each.case));
        for (const each of own) (isCurrent(each, now) ? found.current : found.outdated).push(each);
        if (!own.some((each) => isCurrent(each, now))) continue;
        left--;
        hasFull ||= count >= full;
      }
    }
    return { ...found, current: found.current.sort(byTime) };
  });
}

/** The current table. A cell that is not in it is "not tested". */
export function matrix(options: CurrentOptions = {}): Cell[] {
  return cellsOf(currentResults(options).current);
}

export interface HistoryEntry extends Summary {
  /** False where the case, the driver or the judge has changed since. */
  current: boolean;
  retraction?: Retraction | undefined;
}

/** Every result of a client, oldest first. */
export function history(client: string, options: QueryOptions = {}): HistoryEntry[] {
  return ask(options, (index, retractions) => {
    const now = today(options.casesDir);
    const { id, version } = named(index, client);
    const cases = options.cases?.length
      ? matchCaseIds([...now.cases.keys(), ...index.cases(id)], options.cases)
      : index.cases(id);
    return index
      .summaries(id, cases)
      .filter((each) => (version ?? each.client.version) === each.client.version)
      .map((summary) => ({
        ...summary,
        current: isCurrent(summary, now),
        retraction: retractions.get(summary.id),
      }));
  });
}

export interface Found {
  result: Result;
  definition: Definition | undefined;
  retraction: Retraction | undefined;
}

/** One result, by its id or an unambiguous start of it. */
export function findResult(id: string, options: StoreOptions = {}): Found {
  return ask(options, (index, retractions, { results }) => {
    const [match, ...others] = id === '' ? [] : index.find(id);
    if (!match) {
      const ids = index.find('').map((each) => each.id);
      throw unknownName('result', id, ids, `"mcp-lab history CLIENT" shows the ids in ${results}.`);
    }
    if (others.length > 0 && match.id !== id)
      throw new UsageError(`${others.length + 1} results begin with "${id}". Give more of the id.`);
    const result: Result = JSON.parse(lineAt(results, match.place));
    const definition = readDefinition(results, result.case, result.caseHash);
    return { result, definition, retraction: retractions.get(result.id) };
  });
}

/** Several results, by their whole ids. */
export function findResults(ids: string[], options: StoreOptions = {}): Map<string, Result> {
  return ask(options, (index, _, { results }) => {
    const places = ids.flatMap((id) => index.find(id).filter((each) => each.id === id));
    return new Map(places.map(({ id, place }) => [id, JSON.parse(lineAt(results, place))]));
  });
}

/** Withdraws a result by appending a record. The result itself stays. */
export function retract(id: string, reason: string, options: StoreOptions = {}): Retraction {
  if (reason.trim() === '') throw new UsageError('A retraction needs a reason.');
  const { result, retraction: earlier } = findResult(id, options);
  if (earlier) throw new UsageError(`Result ${result.id} is retracted already: ${earlier.reason}`);
  const at = new Date().toISOString();
  const retraction: Retraction = withDigest({ formatVersion: FORMAT_VERSION, retracts: result.id, reason, at });
  const file = retractionFile(openResults(options).results, result.id, randomId(6));
  replaceFile(file, [`${JSON.stringify(retraction)}\n`]);
  return retraction;
}
