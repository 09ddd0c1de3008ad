import { readDefinition } from '../store/definitions.ts';
import { FORMAT_VERSION } from '../store/result.ts';
import { readScreenshot } from '../store/screenshots.ts';
import type { Submission } from '../store/submission.ts';
import { unique } from '../util/collections.ts';
import type { ManualSession } from './session.ts';

/** The session's results, but those that the operator withholds, with all that is needed to judge them again. */
export function submissionOf(session: ManualSession): Submission {
  const { who, withheld } = session.state;
  const results = session.stored().filter(({ id }) => !withheld.includes(id));
  const cases = new Map(
    results.map((each) => [each.caseHash + each.case, readDefinition(session.results, each.case, each.caseHash)]),
  );
  const screenshots = unique(results.flatMap(({ screenshot }) => screenshot ?? [])).flatMap((hash) => {
    const bytes = readScreenshot(session.results, hash);
    return bytes ? [[hash, bytes.toString('base64')]] : [];
  });
  return {
    formatVersion: FORMAT_VERSION,
    sender: who?.operator,
    cases: [...cases.values()].filter((each) => each !== undefined),
    results,
    screenshots: Object.fromEntries(screenshots),
  };
}

export function submissionText(submission: Submission): string {
  return `${JSON.stringify(submission, null, 1)}\n`;
}
