// The words that an audit's terminal report and its pages share.
import type { Transport } from '../../fixture-server/protocol/revisions.ts';
import type { Mode } from '../connect/safety.ts';
import { plural } from '../util/text.ts';
import type { Score, ScoreOutcome } from './score.ts';

export const TRANSPORT_NAMES: Record<Transport, string> = {
  stdio: 'stdio',
  http: 'Streamable HTTP',
  sse: 'the old HTTP+SSE transport',
};

export const OUTCOME_WORDS: Record<ScoreOutcome, string> = {
  pass: 'Pass',
  advisory: 'Advisory',
  fail: 'Fail',
  'not-tested': 'Not tested',
  'not-applicable': 'Does not apply',
};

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

/** Undefined where no ceiling lowered the score. */
export function capInWords({ score, uncappedScore, ceilingReason }: Score): string | undefined {
  return score === uncappedScore
    ? undefined
    : `Would be ${uncappedScore}, capped at ${score} because ${ceilingReason}.`;
}

export function verdictOf(score: number): string {
  if (score >= 90) return 'Solid';
  return score >= 70 ? 'Works, with things to fix' : 'Clients will struggle, or there is a safety problem';
}

export function serverInWords({
  name,
  version,
  target,
}: {
  name: string | null;
  version: string | null;
  target: string;
}): string {
  return name ? [name, version].filter(Boolean).join(' ') : target;
}
