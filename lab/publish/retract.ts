import { matchCaseIds } from '../catalogue/load.ts';
import { appendRecords } from '../store/amendments.ts';
import { RETRACTIONS } from '../store/layout.ts';
import { FORMAT_VERSION, type Retraction, withDigest } from '../store/result.ts';
import { unique } from '../util/collections.ts';
import { UsageError } from '../util/errors.ts';
import { openResults, type StoreOptions } from '../verdicts/open.ts';
import { ask, findResult, named } from './queries.ts';

/** A result is chosen where it fits both lists. One of the two may be left out. */
export interface Selection {
  /** Each is `ID` or `ID@VERSION`. */
  clients?: string[] | undefined;
  /** Globs of case ids. */
  cases?: string[] | undefined;
}

function checkReason(reason: string): void {
  if (reason.trim() === '') throw new UsageError('A retraction needs a reason.');
}

function withdraw(ids: string[], reason: string, options: StoreOptions): Retraction[] {
  const at = new Date().toISOString();
  const retractions = ids.map(
    (id): Retraction => withDigest({ formatVersion: FORMAT_VERSION, retracts: id, reason, at }),
  );
  appendRecords(openResults(options).results, RETRACTIONS, retractions);
  return retractions;
}

/** Withdraws a result by appending a record. The result itself stays. */
export function retract(id: string, reason: string, options: StoreOptions = {}): Retraction {
  checkReason(reason);
  const { result, retraction: earlier } = findResult(id, options);
  if (earlier) throw new UsageError(`Result ${result.id} is retracted already: ${earlier.reason}`);
  return withdraw([result.id], reason, options)[0] as Retraction;
}

/** Withdraws every stored result that fits, so that no earlier one takes a cell's place. Later runs are not affected. */
export function retractAll(
  { clients = [], cases = [] }: Selection,
  reason: string,
  options: StoreOptions = {},
): Retraction[] {
  checkReason(reason);
  if (clients.length + cases.length === 0) throw new UsageError("Name a result's id, or give --client or --case.");
  const ids = ask(options, (index, model) => {
    const wanted = (clients.length > 0 ? clients : index.clients()).map((client) => named(index, client));
    const ran = unique(wanted.flatMap(({ id }) => index.cases(id)));
    const chosen = cases.length > 0 ? matchCaseIds([...ran, ...model.cases.ids()], cases) : ran;
    const found = wanted.flatMap(({ id, version }) =>
      index.summaries(id, chosen).filter(({ client }) => (version ?? client.version) === client.version),
    );
    const left = unique(found.map(({ id }) => id)).filter((id) => !model.retractions.has(id));
    if (left.length > 0) return left;
    const cause = found.length > 0 ? 'Every result that fits is retracted already' : 'No result fits';
    throw new UsageError(`${cause} in ${model.folder}.`);
  });
  return withdraw(ids, reason, options);
}
