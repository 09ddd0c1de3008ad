import { isFatalFault } from '../../recording/events.ts';
import { clip } from '../../util/text.ts';
import { revisionHeldTo } from '../protocol.ts';
import type { LintFinding } from '../verdict.ts';
import type { View } from '../view.ts';
import { HEADER_RULES } from './headers.ts';
import { MESSAGE_RULES } from './messages.ts';
import { ORDER_RULES } from './order.ts';
import type { Rule } from './rule.ts';

export const LINT_RULES = { ...MESSAGE_RULES, ...ORDER_RULES, ...HEADER_RULES };

/** A client that breaks a rule tends to break it in every message. */
const FINDINGS_PER_RULE = 3;

/** Where the client broke the protocol. A recording that broke down is cut short, so nothing is read into it. */
export function lint(view: View): LintFinding[] {
  if (view.events.some(isFatalFault)) return [];
  const revision = revisionHeldTo(view);
  const binding = Object.entries<Rule>(LINT_RULES).filter(
    ([, { revisions }]) => !revisions || !revision || revisions.includes(revision),
  );
  return binding.flatMap(([rule, { find }]) =>
    find(view)
      .slice(0, FINDINGS_PER_RULE)
      .map(({ seq, detail }) => ({ rule, seq, detail: clip(detail, 200) })),
  );
}
