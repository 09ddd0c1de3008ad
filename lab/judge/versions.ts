import type { Test } from '../cases/schema.ts';
import type { Verdict } from './verdict.ts';

type Judged = Pick<Verdict, 'status' | 'caveats'>;

/** Raise it when the same case and recording could get another verdict, and say in `JUDGE_CHANGES` which cases could. */
export const JUDGE_VERSION = 3;

/**
 * By version of the judge: whether it may give a case another status or limit than the version before it did. Where a
 * change touches only some results of any case, it tells them by their verdict.
 */
export type JudgeChanges = Record<number, (test: Omit<Test, 'uses'>, verdict?: Judged) => boolean>;

/** A gate excuses the cases that an entry picks, so keep each as narrow as is true. */
const JUDGE_CHANGES: JudgeChanges = {
  2: () => true,
  3: (_test, verdict) => verdict?.status === 'partial' && Boolean(verdict.caveats?.length),
};

/**
 * The last version of the judge, up to this one, that changed how a case is decided. A version with no entry, such as
 * that of a newer lab, may have changed any case.
 */
export function lastJudgeChange(
  test: Omit<Test, 'uses'>,
  judgeVersion: number,
  verdict?: Judged,
  changes: JudgeChanges = JUDGE_CHANGES,
): number {
  let version = judgeVersion;
  while (changes[version]?.(test, verdict) === false) version--;
  return version;
}
