// When an upgrade of the lab excuses an entry: only where the question that the entry answers is another one now.

import type { Test } from '../../cases/schema.ts';
import { isCheck, judgingHash } from '../../catalogue/hashes.ts';
import { revisionsUsed } from '../../catalogue/uses.ts';
import { JUDGE_VERSION, lastJudgeChange } from '../../judge/versions.ts';
import type { Summary } from '../../store/result.ts';
import { digestOf } from '../../util/digest.ts';
import { type Baseline, type Expectation, HASH_CHARACTERS } from './baseline.ts';

/** By the case's id. */
export type Tests = ReadonlyMap<string, Test>;

/** One cell's case. */
interface Asked {
  case: string;
  caseHash: string;
  result?: Summary | undefined;
}

/** A baseline holds statuses, and a case's rules change none. Nor do the checks that only they use. */
function withoutRules(whole: Test): Test {
  const { rules: _rules, ...test } = whole;
  const [byAll, bySteps] = [revisionsUsed(whole), revisionsUsed(test)];
  const uses = Object.entries(test.uses).filter(([name]) => name in bySteps || !(name in byAll));
  return { ...test, uses: Object.fromEntries(uses) };
}

/**
 * Covers a case's own text and the revisions of its checks. The fixture's revisions count as 1 and are not left out,
 * because a baseline may hold the start of a case's whole hash from when they were all 1.
 */
function entryHash(test: Test): string {
  const uses = Object.entries(test.uses).map(([name, revision]) => [name, isCheck(name) ? revision : 1]);
  return digestOf({ ...test, uses: Object.fromEntries(uses) });
}

function wholeHash(cell: Asked, test: Test | undefined): string {
  return test ? entryHash(withoutRules(test)) : cell.caseHash;
}

/** The `hash` goes into it, so that an entry whose `hash` was edited or outdated is excused as well. */
function judgingOf(hash: string, test: Test): string {
  return digestOf([hash, judgingHash(withoutRules(test))]).slice(0, HASH_CHARACTERS);
}

/** What an entry keeps of its case. */
export function hashesOf(cell: Asked, tests: Tests): Pick<Expectation, 'hash' | 'judging'> {
  const test = tests.get(cell.case);
  const hash = wholeHash(cell, test).slice(0, HASH_CHARACTERS);
  return { hash, judging: test && judgingOf(hash, test) };
}

/** Whether today's judge may decide a case otherwise than the baseline's did. Of an unknown case or judge, it may. */
export function judgedOtherwise(
  { judge = JUDGE_VERSION }: Baseline,
  test: Test | undefined,
  result?: Summary,
): boolean {
  if (judge === JUDGE_VERSION) return false;
  if (judge > JUDGE_VERSION || !test) return true;
  return lastJudgeChange(test, JUDGE_VERSION, result) > judge;
}

export function hasChanged(cell: Asked, expected: Expectation, baseline: Baseline, tests: Tests): boolean {
  const test = tests.get(cell.case);
  if (judgedOtherwise(baseline, test, cell.result)) return true;
  const { hash, judging } = expected;
  if (hash === undefined) return false;
  if (test && judging) return judging !== judgingOf(hash, test);
  // An entry without `judging` cannot tell which part of its case has changed.
  return !wholeHash(cell, test).startsWith(hash);
}
