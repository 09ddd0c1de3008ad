// Chooses the sizes of the behaviour `sized-result`. Raise its revision when the choice changes.
// Each size has a run of its own: output is read only once a client has ended, and in a fresh conversation neither a
// limit on the sum of results nor compaction can pass for a limit on one result.
import type { Fixture } from '../../fixture-server/core/fixture.ts';
import { PRECISION, type Search, SMALLEST, searchIn } from '../judge/checks/size.ts';
import { type Recording, View } from '../judge/view.ts';
import { thousands } from '../util/text.ts';

/** Less than this of a result is most likely a preview, which says nothing of the limit. */
const PREVIEW_CHARACTERS = 1000;

/** The full size, two guesses, the smallest, and the eight halvings that bring 1 MB down to 5%. */
export const MOST_SIZES = 12;

/** A bisection by ratio, after two guesses that spare most of the runs where a client simply cuts at its limit. */
function nextSize({ trials: [first], damaged: [nearest], whole, settled }: Search): number | undefined {
  if (settled || !first || !nearest) return undefined;
  const [low, high] = [whole?.size ?? SMALLEST, nearest.size];
  if (!whole && high <= PREVIEW_CHARACTERS) return SMALLEST;
  const guesses = first.total < PREVIEW_CHARACTERS ? [] : [first.total, Math.floor(first.total * PRECISION)];
  return guesses.find((size) => size > low && size < high) ?? Math.round(Math.sqrt(low * high));
}

/** Sets the size for the client's next run, and says so in words. Undefined once the search is over. */
export function resizeResult(fixture: Fixture, recording: Recording): string | undefined {
  const size = nextSize(searchIn(new View(recording)));
  // The same size again means that the last run made no call.
  if (size === undefined || size === fixture.resultSize) return undefined;
  fixture.resultSize = size;
  return `for a result of ${thousands(size)} characters`;
}
