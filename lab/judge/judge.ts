import { fill, labelsIn } from '../cases/placeholders.ts';
import { renamed } from '../cases/renamed.ts';
import type { Test } from '../cases/schema.ts';
import { stepInWords } from '../cases/words.ts';
import { isFatalFault } from '../recording/events.ts';
import { clip } from '../util/text.ts';
import { breachIn } from './breach.ts';
import { caveatsIn } from './caveats.ts';
import { lint } from './lint/index.ts';
import { capabilityFacts, protocolFacts } from './protocol.ts';
import { finalRefusal, standingFaults } from './provider-errors.ts';
import { decidingCaveat, measurementOf } from './refusals.ts';
import { examine } from './steps.ts';
import type { Cause, Caveat, StepResult, Verdict } from './verdict.ts';
import { type Recording, View } from './view.ts';

type Decision = Pick<Verdict, 'status' | 'reason' | 'cause'>;

function failed(cause: Cause, reason: string): Decision {
  return { status: 'test-failed', reason, cause };
}

function shortfall(steps: StepResult[]): string {
  const step = steps.find(({ met }) => !met);
  return `${clip(step?.text ?? '', 120)}: ${step?.detail}.`;
}

/** The error of the lab or of the client, if there was one. The lab's comes first, as it may explain the other. */
function errorIn(view: View): Decision | undefined {
  const [fault] = standingFaults(view);
  if (fault) return failed(fault.cause, fault.detail);
  if (view.finished) return undefined;
  // Many a program exits on any JSON-RPC error, but this one has shown already that the feature is missing.
  if (view.capabilityRefusal && view.exit?.outcome === 'crashed') return undefined;
  if (!view.exit) return failed('lab-crashed', 'The recording ends before the client did.');
  return failed(view.exit.outcome === 'timed-out' ? 'timed-out' : 'client-crashed', view.exit.detail);
}

/** A step that cites the client's exit holds because something never happened, which a stall may have prevented. */
function stalledAbsence(view: View, steps: StepResult[]): Decision | undefined {
  const stall = view.of('fault').find(({ cause }) => cause === 'lab-stalled');
  const restsOnAbsence = steps.some(({ proof }) => proof.some((seq) => seq === view.exit?.seq));
  return stall && restsOnAbsence ? failed(stall.cause, stall.detail) : undefined;
}

/** The table in docs/statuses.md, row by row. */
function decide(view: View, given: StepResult[], expect: StepResult[]): Decision {
  // Where an operator says that the test went wrong, nothing in it is credited either.
  const fatalFault = view.operated ? view.of('fault')[0] : view.events.find(isFatalFault);
  if (fatalFault) return failed(fatalFault.cause, fatalFault.detail);

  const error = errorIn(view);
  if (!view.connected) {
    return failed('never-connected', `The client never connected. ${error?.reason ?? view.exit?.detail}`);
  }
  if (given.some(({ met }) => !met)) {
    return error ?? failed('given-missing', `The test was not set up. Missing ${shortfall(given)}`);
  }
  if (expect.every(({ met }) => met))
    return stalledAbsence(view, expect) ?? { status: 'supported', reason: null, cause: null };
  if (error) return error;
  const status = expect.some(({ met }) => met) ? 'partial' : 'unsupported';
  return { status, reason: `Missing ${shortfall(expect)}`, cause: null };
}

/** Steps that are all met are not yet support, where the provider does not take the request that they rest on. */
function withRefusals(decision: Decision, caveats: Caveat[], view: View, test: Test): Decision {
  if (decision.status !== 'supported') return decision;
  const caveat = decidingCaveat(caveats, view, test);
  if (caveat) return { status: 'partial', reason: caveat.detail, cause: null };
  // A refusal that no rule explains may be about the user's account, so it is not held against the client.
  const refusal = caveats.length === 0 ? finalRefusal(view) : undefined;
  return refusal ? failed(refusal.cause, refusal.detail) : decision;
}

function markerArrivals(view: View, test: Test): Record<string, boolean> | undefined {
  const served = labelsIn(test.server).filter((label) => view.served(label));
  return served.length > 1
    ? Object.fromEntries(served.map((label) => [label, view.arrivalsOf(label).length > 0]))
    : undefined;
}

/** A pure function of the case and the stored recording, so that anyone can judge a result again. */
export function judge(test: Test, recording: Recording): Verdict {
  const view = new View(recording);
  const filled = fill(renamed(test, view.operated?.names), view.keys);
  const findings = (['given', 'expect'] as const).flatMap((role) =>
    filled[role].map((step) => ({ role, text: clip(stepInWords(step), 300), ...examine(view, step, filled) })),
  );
  const steps = findings.map(({ measurement: _measurement, schema: _schema, ...step }) => step);
  const bySteps = decide(
    view,
    steps.filter(({ role }) => role === 'given'),
    steps.filter(({ role }) => role === 'expect'),
  );
  const caveats = caveatsIn(view);
  const decision = withRefusals(bySteps, caveats, view, filled);
  const judged = decision.status !== 'test-failed';
  return {
    ...decision,
    ...(judged ? breachIn(view, filled, steps) : { breach: null }),
    ...protocolFacts(view),
    steps,
    // A test that failed says nothing about support, so it has no number either.
    measurement: judged ? measurementOf(findings, caveats, view, filled) : undefined,
    schema: findings.find(({ schema }) => schema)?.schema,
    markers: markerArrivals(view, test),
    caveats,
    lint: lint(view),
    ...capabilityFacts(view, test.capability, judged && bySteps.status !== 'supported'),
  };
}
