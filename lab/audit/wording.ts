import type { Mode } from '../connect/safety.ts';
import { plural } from '../util/text.ts';

export const MODE_WORDS: Record<Mode, string> = {
  default: 'Tools that are labelled read-only',
  'look-only': 'No tool',
  owner: 'Tools that are labelled or named as read-only',
  'run-unlabeled': 'Every tool that is not named or labelled as dangerous',
};

export interface Coverage {
  testedChecks: number;
  /** Those that apply to this server. */
  checks: number;
  ranTools: number;
  tools: number;
}

export function coverageInWords({ testedChecks, checks, ranTools, tools }: Coverage): string {
  return `Tested ${testedChecks} of ${plural(checks, 'check')} · ran ${ranTools} of ${plural(tools, 'tool')}`;
}
