import { type Group, groupBy } from '../util/collections.ts';
import type { AuditFinding } from './checks/check.ts';

/** Findings that say the same of several tools, and then those that share a fix, so that each is said once. */
export function byFix<T extends Pick<AuditFinding, 'fix' | 'message'>>(
  findings: T[],
): [fix: string, alike: Group<T>[]][] {
  return [...groupBy(findings, ({ fix }) => fix)].map(([fix, all]) => [
    fix,
    [...groupBy(all, ({ message }) => message).values()],
  ]);
}
