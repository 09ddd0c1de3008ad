// The largest result that arrives whole, from results of several sizes.
import { asArray, asString, dig } from '../../../fixture-server/protocol/json.ts';
import { markersIn } from '../../cases/markers.ts';
import { thousands } from '../../util/text.ts';
import type { Arrival } from '../evidence.ts';
import type { View } from '../view.ts';
import { coverage, SAYS_ERROR } from './arrival.ts';
import { check, met, NEVER_SERVED, NO_OPTIONS, unmet } from './check.ts';

/** The shortest result that is tried. It has room for a marker at each end. */
export const SMALLEST = 100;

/** How far apart the largest whole result and the smallest other one may be. */
export const PRECISION = 1.05;

const NAMES_FILE = /<(test|cwd|home)>[\\/]|\b(saved|written) (to|in|at)\b/i;

/** One size of result, and what became of it. */
export interface Trial {
  seq: number;
  size: number;
  /** How many of its characters arrived, and how many of them from its start without a gap. */
  total: number;
  head: number;
  /** All that arrived after it, in the same run of the client. */
  arrivals: Arrival[];
}

export interface Search {
  /** In the order in which they were sent. */
  trials: Trial[];
  /** The trials that did not arrive whole, smallest first. */
  damaged: Trial[];
  /** The largest trial that is below all of those. */
  whole: Trial | undefined;
  /** Whether the limit is known closely enough. */
  settled: boolean;
}

export function searchIn(view: View): Search {
  const sent = view
    .requests('tools/call')
    .flatMap(({ response }) => {
      const text = asString(dig(asArray(response?.result?.content)[0], 'text')) ?? '';
      return response && markersIn(text).length > 0 ? { seq: response.seq, text } : [];
    })
    .filter(({ text }, index, all) => text !== all[index - 1]?.text);
  const trials = sent.map(({ seq, text }): Trial => {
    const until = view.of('client-step').find((restart) => restart.seq > seq)?.seq ?? Number.POSITIVE_INFINITY;
    const arrivals = view.arrivals.filter((arrival) => arrival.seq > seq && arrival.seq < until);
    const { total, head } = coverage({ arrivals }, text);
    return { seq, size: text.length, total, head, arrivals };
  });
  const bySize = trials.toSorted((a, b) => a.size - b.size);
  const damaged = bySize.filter(({ size, total }) => total < size);
  const ceiling = damaged[0]?.size;
  const whole = bySize.findLast(({ size }) => ceiling === undefined || size < ceiling);
  const settled = ceiling === undefined || ceiling <= (whole ? whole.size * PRECISION : SMALLEST);
  return { trials, damaged, whole, settled };
}

/** What became of a result that did not arrive whole. Far less than the client's `limit` is a preview, not a cut. */
function fateOf({ total, head, arrivals }: Trial, limit: number): string {
  const filed = arrivals.some(({ text }) => NAMES_FILE.test(text));
  if (total === 0) {
    if (filed) return 'it is saved to a file, and none of it arrives';
    const isError = arrivals.some(({ part, text }) => part?.isError || SAYS_ERROR.test(text));
    return isError ? 'an error arrives in its place' : 'nothing of it arrives';
  }
  const kept = `${thousands(total)} characters`;
  const file = filed ? ', and it is saved to a file' : '';
  if (total < limit / 2) return `a preview of ${kept} arrives${file}`;
  if (head === total) return `it is cut at ${kept}${file}`;
  return `its ${head === 0 ? 'start' : 'middle'} is dropped, leaving ${kept}${file}`;
}

export const SIZE_CHECKS = {
  'largest-whole': check({
    revision: 1,
    summary:
      'Every result of `sized-result` arrives unchanged. It reports the largest that did, and what happens past it.',
    options: NO_OPTIONS,
    run(view) {
      const { trials, damaged, whole, settled } = searchIn(view);
      const [nearest] = damaged;
      if (trials.length === 0) return unmet(NEVER_SERVED);
      const value = whole?.size ?? 0;
      const measured = { value, of: Math.max(...trials.map(({ size }) => size)), unit: 'characters' };
      const proof = [whole, nearest].flatMap((trial) => (trial ? [trial, ...trial.arrivals.slice(0, 1)] : []));
      if (!nearest) {
        const text = `result whole at ${thousands(value)} characters`;
        return { ...met(...proof), measurement: { ...measured, text } };
      }
      const fate = fateOf(nearest, value);
      // An operator tries one size alone, and what is left of that is no limit.
      if (!settled) return unmet(`at ${thousands(nearest.size)} characters ${fate}`, ...proof);
      const works = whole ? `result whole up to ${thousands(value)} characters` : 'no result arrives whole';
      const text = `${works}; at ${thousands(nearest.size)} ${fate}`;
      return { ...unmet(text, ...proof), measurement: { ...measured, text } };
    },
  }),
};
