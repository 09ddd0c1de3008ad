import type { Definition } from '../cases/schema.ts';
import { matchCaseIds } from '../catalogue/load.ts';
import { clientIds } from '../drivers/load.ts';
import { byTime, type Cell, cellsOf } from '../store/cells.ts';
import { lineAt } from '../store/lines.ts';
import { type DatedVerdict, ReadModel } from '../store/read-model.ts';
import type { Result, Retraction, Summary } from '../store/result.ts';
import { ResultIndex } from '../store/sqlite-index.ts';
import { UsageError, unknownName } from '../util/errors.ts';
import { compareVersions } from '../util/versions.ts';
import { openResults, type StoreOptions } from '../verdicts/open.ts';

export interface QueryOptions extends StoreOptions {
  /** A folder of the user's own cases, so that a result of an older form of one is known to be stale. */
  casesDir?: string | undefined;
  /** Globs of case ids. */
  cases?: string[] | undefined;
}

export function ask<T>(options: QueryOptions, query: (index: ResultIndex, model: ReadModel) => T): T {
  const { results, onWarning } = openResults(options);
  const index = ResultIndex.open(results, onWarning);
  try {
    return query(index, new ReadModel(results, onWarning, options.casesDir));
  } finally {
    index.close();
  }
}

/** `client` is an id, or `ID@VERSION`. */
export function named(index: ResultIndex, client: string): { id: string; version: string | undefined } {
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
  /** Not retracted, and with their latest verdicts. Of several that agree, only the latest. */
  results: Summary[];
  /** How many releases `releases` left out. */
  earlier: number;
  model: ReadModel;
}

/** All that later records change about a result's part in its cell. Null for one that is retracted. */
function amendmentOf(model: ReadModel, id: string): string | null {
  if (model.retractions.has(id)) return null;
  const last = model.laterVerdicts.get(id)?.at(-1);
  if (!last) return '';
  const { verdict, notApplicable } = model.correctionsOf(id).at(-1) ?? {};
  return [last.caseHash, last.judgeVersion, verdict?.status, verdict?.cause, notApplicable].join(' ');
}

export function currentResults(options: CurrentOptions): Current {
  return ask(options, (index, model) => {
    const wanted = (options.clients?.length ? options.clients : index.clients()).map((client) => named(index, client));
    const patterns = options.cases ?? [];
    const cases =
      patterns.length > 0 &&
      new Set(matchCaseIds([...model.cases.ids(), ...wanted.flatMap(({ id }) => index.cases(id))], patterns));
    const found: Current = { results: [], earlier: 0, model };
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
        const own = index
          .representatives(id, version, (result) => amendmentOf(model, result))
          .filter((each) => !cases || cases.has(each.case));
        if (own.length === 0) continue;
        for (const each of own) found.results.push(model.latestSummary(each));
        left--;
        hasFull ||= count >= full;
      }
    }
    found.results.sort(byTime);
    return found;
  });
}

/** The current table. A cell that is not in it is "not tested". */
export function matrix(options: CurrentOptions = {}): Cell[] {
  return cellsOf(currentResults(options).results);
}

export interface HistoryEntry extends Summary {
  /** False where it is stale, or where the rules have changed since its latest verdict. */
  current: boolean;
  /** Those that corrections have replaced, oldest first. */
  earlierVerdicts: DatedVerdict[];
  retraction?: Retraction | undefined;
}

/** Every result of a client, oldest first, with its latest verdict. */
export function history(client: string, options: QueryOptions = {}): HistoryEntry[] {
  return ask(options, (index, model) => {
    const { id, version } = named(index, client);
    const cases = options.cases?.length
      ? matchCaseIds([...model.cases.ids(), ...index.cases(id)], options.cases)
      : index.cases(id);
    return index
      .summaries(id, cases)
      .filter((each) => (version ?? each.client.version) === each.client.version)
      .map((stored) => {
        const latest = model.latestSummary(stored);
        return {
          ...latest,
          current: !latest.stale && !model.awaitsRejudging(latest),
          earlierVerdicts: model.earlierVerdicts(stored),
          retraction: model.retractions.get(stored.id),
        };
      });
  });
}

export interface FoundResult {
  /** With its latest verdict. */
  result: Result;
  /** As its line has it, with the first verdict. This is what its digest covers. */
  stored: Result;
  /** Says whether it is stale, corrected or from a newer lab. */
  summary: Summary;
  earlierVerdicts: DatedVerdict[];
  /** The form of the case that gave the latest verdict. */
  definition: Definition | undefined;
  retraction: Retraction | undefined;
}

/** One result, by its id or an unambiguous start of it. */
export function findResult(id: string, options: Omit<QueryOptions, 'cases'> = {}): FoundResult {
  return ask(options, (index, model) => {
    const [match, ...others] = id === '' ? [] : index.find(id);
    if (!match)
      throw unknownName('result', id, index.ids(), `"mcp-lab history CLIENT" shows the ids in ${model.folder}.`);
    if (others.length > 0 && match.id !== id)
      throw new UsageError(`${others.length + 1} results begin with "${id}". Give more of the id.`);
    const stored: Result = JSON.parse(lineAt(model.folder, match.place));
    const result = model.latestResult(stored);
    return {
      result,
      stored,
      summary: model.latestSummary(match.summary),
      earlierVerdicts: model.earlierVerdicts(match.summary),
      definition: model.definitionOf(result),
      retraction: model.retractions.get(result.id),
    };
  });
}

/** Several results with their latest verdicts, by their whole ids. */
export function findResults(ids: string[], options: StoreOptions = {}): Map<string, Result> {
  return ask(options, (index, model) => {
    const places = ids.flatMap((id) => index.find(id).filter((each) => each.id === id));
    return new Map(places.map(({ id, place }) => [id, model.latestResult(JSON.parse(lineAt(model.folder, place)))]));
  });
}
