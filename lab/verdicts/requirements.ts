// Whether a stored result's case applies can rest on another result: that of the case which it requires.
import { unmetRequirement } from '../judge/applies.ts';
import { isLabsOwn, type Verdict } from '../judge/verdict.ts';
import { byTime, cellKey } from '../store/cells.ts';
import type { Summary } from '../store/result.ts';

type Latest = Pick<Summary, 'id' | 'startedAt' | 'status'>;

/** A result that someone sent rests on their other results alone, and none of the lab's rests on it. */
function keyOf(result: Summary, caseId: string): string {
  return `${cellKey({ ...result, case: caseId })} ${result.submitted?.by ?? ''}`;
}

/** A failed test says nothing about support, so it never takes the place of a verdict. */
function displaces(next: Latest, known: Latest): boolean {
  const [nextFailed, knownFailed] = [next, known].map(({ status }) => status === 'test-failed');
  return nextFailed === knownFailed ? byTime(known, next) < 0 : nextFailed === false;
}

export class Requirements {
  readonly #latest = new Map<string, Latest>();

  add(result: Summary, { status, cause }: Verdict): void {
    if (isLabsOwn(cause)) return;
    const key = keyOf(result, result.case);
    const known = this.#latest.get(key);
    if (!known || displaces({ ...result, status }, known))
      this.#latest.set(key, { id: result.id, startedAt: result.startedAt, status });
  }

  has(result: Summary, required: string): boolean {
    return this.#latest.has(keyOf(result, required));
  }

  /** Why the result's case does not apply, if it does not. */
  unmet(result: Summary, required: string): string | undefined {
    return unmetRequirement(required, this.#latest.get(keyOf(result, required))?.status);
  }
}
