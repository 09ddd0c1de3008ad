import { join } from 'node:path';
import { readQueue } from '../bench/discover/queue.ts';
import { readBenches } from '../bench/record.ts';
import { isUnmetRequirement } from '../judge/applies.ts';
import { isCorrection } from '../store/amendments.ts';
import { definitionFile, screenshotFile } from '../store/layout.ts';
import { ReadModel } from '../store/read-model.ts';
import { originalDigest, type Result } from '../store/result.ts';
import { allResults } from '../store/scan.ts';
import { isScreenshotSound } from '../store/screenshots.ts';
import { areSameRules, differencesBetween, judgeAgain, newerObstacle, rulesFrom } from '../verdicts/judge-again.ts';
import { openExistingResults, type StoreOptions } from '../verdicts/open.ts';

export interface Verification {
  /** The results that match their digests. */
  results: number;
  /** Those among them that another version of the judge or of a check decided, and that were not judged again. */
  otherJudge: number;
  /** The corrections of their verdicts. */
  corrections: number;
  /** A line for each result that only a newer lab can judge. These are no damage. */
  newer: string[];
  damage: string[];
}

/** What is wrong with the files and the later verdicts that belong to a result. */
function attachmentProblems(stored: Result, model: ReadModel): string[] {
  const problems: string[] = [];
  if (stored.screenshot && !isScreenshotSound(model.folder, stored.screenshot))
    problems.push(`its screenshot, ${screenshotFile(model.folder, stored.screenshot)}, is missing or changed`);
  const later = model.laterVerdictsOf(stored);
  for (const caseHash of new Set([stored, ...later].map((each) => each.caseHash))) {
    const form = { case: stored.case, caseHash };
    if (!model.definitionOf(form)) {
      problems.push(
        `its case definition, ${definitionFile(model.folder, stored.case, caseHash)}, is missing or changed`,
      );
    } else if (model.definitionOf(stored) && !model.hashes.same(model.experimentOf(stored), model.experimentOf(form))) {
      problems.push(`a later verdict used the definition ${caseHash.slice(0, 12)}, which is of another experiment`);
    }
  }
  if (later.filter(isCorrection).some(({ resultDigest }) => resultDigest !== originalDigest(stored)))
    problems.push('a correction that names it was made for another recording');
  return problems;
}

/** Checks every digest, and that each result's latest verdict follows from its recording and its stored case. */
export function verify(options: StoreOptions = {}): Verification {
  const { results } = openExistingResults(options);
  const report: Verification = { results: 0, otherJudge: 0, corrections: 0, newer: [], damage: [] };
  const onDamage = (message: string): void => void report.damage.push(message);
  const model = new ReadModel(results, onDamage);
  const absent = { retracted: new Set(model.retractions.keys()), judged: new Set(model.laterVerdicts.keys()) };

  for (const { result: stored, place, newer } of allResults(results, onDamage)) {
    const at = `${join(results, place.file)}:${place.line}: result ${stored.id}`;
    const corrections = model.correctionsOf(stored);
    report.results++;
    report.corrections += corrections.length;
    absent.retracted.delete(stored.id);
    absent.judged.delete(stored.id);
    for (const problem of attachmentProblems(stored, model)) onDamage(`${at}: ${problem}`);

    const latest = model.latestResult(stored);
    const definition = model.definitionOf(latest);
    // A retracted result is not judged again when the rules change, and nothing rests on its verdict.
    if (!definition || model.retractions.has(stored.id)) continue;
    const rules = newerObstacle(latest, newer) ?? rulesFrom(definition);
    if (!('cannot' in rules) && model.isUnchecked(stored)) {
      report.newer.push(`${at}: it was imported unchecked, and has not been judged since`);
      continue;
    }
    if ('cannot' in rules) report.newer.push(`${at}: ${rules.cannot}`);
    if ('cannot' in rules || !areSameRules(latest, rules)) {
      report.otherJudge++;
      continue;
    }
    const again = judgeAgain(stored, rules);
    if ('cannot' in again) {
      onDamage(`${at}: ${again.cannot}`);
      continue;
    }
    const differences = differencesBetween(latest, again.verdict);
    const claimed = corrections.at(-1)?.notApplicable;
    // Whether a required case is supported takes another result, so `rejudge --check` tests that.
    if (claimed && !again.notApplicable && !isUnmetRequirement(rules.test, claimed))
      differences.push('a case that does apply');
    const source = corrections.length > 0 ? 'its correction is wrong, as its recording' : 'its recording';
    if (differences.length > 0) onDamage(`${at}: ${source} gives ${differences.join('; ')}`);
  }

  for (const id of absent.retracted) onDamage(`${results}: result ${id} is retracted, but is not there`);
  for (const id of absent.judged) onDamage(`${results}: result ${id} was judged again, but is not there`);
  readBenches(results, onDamage);
  readQueue(results, onDamage);
  return report;
}
