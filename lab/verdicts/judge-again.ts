// Judges a stored recording once more.

import { type Definition, type Test, testSchema } from '../cases/schema.ts';
import { isCheck } from '../catalogue/hashes.ts';
import { revisionsUsed } from '../catalogue/uses.ts';
import { inapplicable } from '../judge/applies.ts';
import { judge } from '../judge/judge.ts';
import type { Verdict } from '../judge/verdict.ts';
import { JUDGE_VERSION } from '../judge/versions.ts';
import { type Judgement, judgementSchema } from '../store/amendments.ts';
import type { Result } from '../store/result.ts';
import { cached } from '../util/collections.ts';
import { canonical, digestOf } from '../util/digest.ts';
import { messageOf } from '../util/errors.ts';
import { blameInput } from './conclude.ts';

/** A form of a case that this lab can judge by. */
export type Rules = Definition & { test: Test };

/** Why a recording cannot be judged here. `newer` is set where a later version of the lab could. */
export interface Obstacle {
  cannot: string;
  newer?: boolean;
}

export interface Rejudged {
  verdict: Judgement;
  notApplicable: string | undefined;
}

/** A verdict without its wording and lint, which may be improved without a new judge version. */
function substance({
  status,
  cause,
  protocolVersion,
  offeredVersion,
  steps,
  ...more
}: Verdict): Record<string, unknown> {
  return {
    measurement: more.measurement && [more.measurement.value, more.measurement.of],
    breach: more.breach,
    brokenRule: more.brokenRule,
    caveats: (more.caveats ?? []).map(({ rule, seq }) => [rule, seq]),
    markers: more.markers,
    capabilities: more.capabilities,
    declaredButFailed: more.declaredButFailed,
    schema: more.schema && [more.schema.sent, more.schema.offered],
    status,
    cause,
    protocolVersion,
    offeredVersion,
    steps: steps.map(({ text: _text, detail: _detail, ...step }) => step),
  };
}

/** The fields in which a second verdict says something else than the first, in words. */
export function differencesBetween(first: Verdict, second: Verdict): string[] {
  const [stored, again] = [substance(first), substance(second)];
  return Object.keys(again)
    .filter((field) => canonical(stored[field] ?? null) !== canonical(again[field] ?? null))
    .map((field) =>
      typeof again[field] === 'string' ? `${field} ${again[field]}, not ${stored[field]}` : `other ${field}`,
    );
}

const JUDGED_FIELDS = judgementSchema.keyof().options;

/** Whether two verdicts are the same to the letter. */
export function isSameVerdict(first: Judgement, second: Judgement): boolean {
  return JUDGED_FIELDS.every((name) => canonical(first[name] ?? null) === canonical(second[name] ?? null));
}

/** A stored form of a case, with today's revisions of its checks. Its hash is another only where one has risen. */
export const rulesFrom = cached((definition: Definition): Rules | Obstacle => {
  const test = testSchema.safeParse(definition.test).data;
  // Parsing drops what it does not know, and the hash shows whether it has.
  if (!test || digestOf(test) !== definition.hash)
    return { cannot: 'its case has a form that this lab does not know', newer: true };
  const checks = Object.entries(revisionsUsed(test)).filter(([name]) => isCheck(name));
  for (const [name, revision] of checks) {
    if (revision === 0) return { cannot: `its case uses ${name}, which this lab does not have`, newer: true };
    if ((test.uses[name] ?? 0) > revision)
      return { cannot: `it used revision ${test.uses[name]} of ${name}, and this lab has ${revision}`, newer: true };
  }
  const updated = { ...test, uses: { ...test.uses, ...Object.fromEntries(checks) } };
  return { ...definition, hash: digestOf(updated), test: updated };
});

/** Set where a newer lab gave the verdict, which an older one must neither doubt nor replace. */
export function newerObstacle({ judgeVersion }: Result, newer: string[]): Obstacle | undefined {
  if (newer.length > 0) return { cannot: `it holds ${newer.join(' and ')}, which this lab does not know`, newer: true };
  if (judgeVersion <= JUDGE_VERSION) return undefined;
  return { cannot: `version ${judgeVersion} of the judge decided it, and this lab has ${JUDGE_VERSION}`, newer: true };
}

/** Whether these are the very rules that gave a result its verdict, so that they must give the same again. */
export function areSameRules({ caseHash, judgeVersion }: Result, rules: Rules): boolean {
  return caseHash === rules.hash && judgeVersion === JUDGE_VERSION;
}

function whyInapplicable(result: Result, test: Test): string | undefined {
  // An operator chooses what to test, and each of their results is kept.
  if (result.surface === 'operator') return undefined;
  if (test.transports?.includes(result.transport) === false) return `It is not a case for ${result.transport}.`;
  return inapplicable(test, result);
}

/** `result` is as it is stored, since only its first verdict knows whether the plain tool call passed in its run. */
export function judgeAgain(result: Result, { test }: Rules): Rejudged | Obstacle {
  try {
    const verdict = judge(test, result);
    const blame = result.likelyCause && blameInput(verdict);
    return { verdict: { ...verdict, ...blame }, notApplicable: whyInapplicable(result, test) };
  } catch (error) {
    // Such as a check whose options have changed. One result must not stop the rest.
    return { cannot: `the judge failed on it: ${messageOf(error).split('\n')[0]}` };
  }
}
