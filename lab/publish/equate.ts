// Declares that a change of hash was no change of behaviour, so that the cells which it made stale count again.

import { appendRecords, type Equivalence } from '../store/amendments.ts';
import { cellsOf } from '../store/cells.ts';
import { partInWords } from '../store/experiment.ts';
import { EQUIVALENCES } from '../store/layout.ts';
import { FORMAT_VERSION, sha256, withDigest } from '../store/result.ts';
import { groupBy, unique } from '../util/collections.ts';
import { UsageError } from '../util/errors.ts';
import { compareText } from '../util/text.ts';
import { openExistingResults } from '../verdicts/open.ts';
import { ask, currentResults, type QueryOptions } from './queries.ts';

/** A hash that makes cells stale, and the one that has taken its place. */
export interface ChangedHash {
  /** What it is the hash of, in words. */
  part: string;
  from: string;
  to: string;
  /** How many cells it makes stale, and of which clients and cases. */
  cells: number;
  clients: string[];
  cases: string[];
}

type Options = Omit<QueryOptions, 'cases'>;

const SHORTEST_PREFIX = 6;

export function changedHashes(options: Options = {}): ChangedHash[] {
  openExistingResults(options);
  const stale = cellsOf(currentResults(options).results).filter((cell) => cell.stale);
  const changes = ask({ ...options, onWarning: undefined }, (index, model) =>
    stale.flatMap((cell) => {
      // A cell has the hash of the case that last judged it, and the experiment is that of the case that ran.
      const stored = index.find(cell.id)[0]?.summary ?? cell;
      return model.changedParts(stored).map((part) => ({ part, cell }));
    }),
  );
  return [...groupBy(changes, ({ part }) => `${part.was} ${part.is}`).values()]
    .map((alike) => ({
      part: partInWords(alike[0].part),
      from: alike[0].part.was,
      to: alike[0].part.is,
      cells: alike.length,
      clients: unique(alike.map(({ cell }) => cell.client.id)),
      cases: unique(alike.map(({ cell }) => cell.case)),
    }))
    .sort((a, b) => b.cells - a.cells || compareText(a.from, b.from));
}

function wholeHash(text: string, known: string[]): string {
  if (sha256.safeParse(text).success) return text;
  const [match, ...others] = text.length < SHORTEST_PREFIX ? [] : unique(known).filter((hash) => hash.startsWith(text));
  if (match && others.length === 0) return match;
  throw new UsageError(
    `"${text}" is not a whole hash, nor the start of just one of those that "mcp-lab equate" lists.`,
  );
}

/** Each hash is whole, or the start of one that `changedHashes` gives. */
export function equate(from: string, to: string, reason: string, options: Options = {}): Equivalence {
  if (reason.trim() === '') throw new UsageError('Say with --reason why the two hashes mean the same.');
  const known = changedHashes(options).flatMap((change) => [change.from, change.to]);
  const hashes = { from: wholeHash(from, known), to: wholeHash(to, known) };
  return ask({ ...options, onWarning: undefined }, (_index, model) => {
    if (model.hashes.same(hashes.from, hashes.to)) throw new UsageError('These two hashes are equivalent already.');
    const at = new Date().toISOString();
    const equivalence: Equivalence = withDigest({ formatVersion: FORMAT_VERSION, ...hashes, reason, at });
    appendRecords(model.folder, EQUIVALENCES, [equivalence]);
    return equivalence;
  });
}
