// A status says what a client did. This says whether the spec forbade that.
import { REVISIONS } from '../../fixture-server/protocol/revisions.ts';
import { BREACHES, type SpecRule, type Test } from '../cases/schema.ts';
import { revisionHeldTo } from './protocol.ts';
import { examine } from './steps.ts';
import type { StepResult, Verdict } from './verdict.ts';
import type { View } from './view.ts';

/** An extension's spec is on another site, and has dates of its own. */
const REVISION_IN_URL = /(?<=modelcontextprotocol\.io\/specification\/)\d{4}-\d\d-\d\d/;

/** A client that named no revision is held only to what every revision demands. */
function isInRevision({ revisions }: SpecRule, revision: string | undefined): boolean {
  if (!revisions) return true;
  const candidates = revision ? [revision] : REVISIONS;
  return candidates.every((candidate) => revisions.some((each) => each === candidate));
}

/** The index in `steps` of the first step that the rule asks for and the client missed, or -1. */
function missedStep(rule: SpecRule, steps: StepResult[]): number {
  const given = steps.filter(({ role }) => role === 'given').length;
  return steps.findIndex(
    ({ role, met }, index) => role === 'expect' && !met && (rule.steps?.includes(index - given + 1) ?? true),
  );
}

/** The strongest rule that a client broke by missing a step. `test` has its placeholders filled in. */
export function breachIn(view: View, test: Test, steps: StepResult[]): Pick<Verdict, 'breach' | 'brokenRule'> {
  const revision = revisionHeldTo(view);
  const broken = (test.rules ?? []).filter(
    (rule) =>
      isInRevision(rule, revision) &&
      missedStep(rule, steps) !== -1 &&
      (rule.when ?? []).every((step) => examine(view, step, test).met),
  );
  const [rule] = broken.sort((a, b) => BREACHES.indexOf(a.level) - BREACHES.indexOf(b.level));
  if (!rule) return { breach: null };
  const url = revision ? rule.url.replace(REVISION_IN_URL, revision) : rule.url;
  const step = missedStep(rule, steps);
  return { breach: rule.level, brokenRule: { revision: revision ?? null, says: rule.says, url, step } };
}
