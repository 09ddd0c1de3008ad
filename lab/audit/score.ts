import { type AuditFinding, CEILINGS } from './checks/check.ts';

export type ScoreOutcome = 'pass' | 'advisory' | 'fail' | 'not-tested' | 'not-applicable';

export interface CheckResult {
  id: string;
  title: string;
  /** What it is worth. */
  points: number;
  outcome: ScoreOutcome;
  /** Null where it is left out of the score. */
  earned: number | null;
  /** What was seen, or why it was left out. */
  summary: string;
  findings: AuditFinding[];
}

export interface Score {
  /** Null when not scored. */
  score: number | null;
  uncappedScore: number | null;
  /** The lowest ceiling that applies, whether or not the score reaches it. */
  ceiling: number | null;
  ceilingReason: string | null;
  points: { earned: number; tested: number };
}

const SHARES = { pass: 1, advisory: 0.5, fail: 0 };

export function outcomeOf(findings: AuditFinding[], points: number): Pick<CheckResult, 'outcome' | 'earned'> {
  const outcome = findings.some(({ level }) => level === 'failure')
    ? 'fail'
    : findings.length > 0
      ? 'advisory'
      : 'pass';
  return { outcome, earned: SHARES[outcome] * points };
}

export function scoreOf(checks: CheckResult[], scored: boolean): Score {
  const counted = checks.filter(({ earned }) => earned !== null);
  const earned = counted.reduce((sum, check) => sum + (check.earned ?? 0), 0);
  const tested = counted.reduce((sum, check) => sum + check.points, 0);
  const points = { earned, tested };
  if (!scored || tested === 0) return { score: null, uncappedScore: null, ceiling: null, ceilingReason: null, points };
  const [lowest] = checks
    .flatMap(({ findings }) => findings.flatMap(({ ceiling }) => (ceiling ? [CEILINGS[ceiling]] : [])))
    .sort((a, b) => a.score - b.score);
  const uncappedScore = Math.round((earned / tested) * 100);
  const score = Math.min(uncappedScore, lowest?.score ?? 100);
  return { score, uncappedScore, ceiling: lowest?.score ?? null, ceilingReason: lowest?.because ?? null, points };
}
