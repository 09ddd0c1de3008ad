// Tests that apply only by the result of another case: those with `requires` or `unless`.
import { type Case, dependencyOf } from '../cases/schema.ts';
import { loadRequiredCase } from '../catalogue/load.ts';
import type { Summary } from '../store/result.ts';
import { ruledOutBy, transportsFor } from './applicability.ts';
import type { OnEvent } from './events.ts';
import type { RunOptions } from './options.ts';
import type { ClientIdentity, TestSpec } from './plan.ts';

/** By the id of the case that requires each. */
export type RequiredCases = Map<string, Case>;

interface Context {
  who: ClientIdentity;
  options: RunOptions;
  required: RequiredCases;
  /** The client's current stored result of a case, on a test's transport and surface. */
  resultOf: (spec: TestSpec, id: string) => Summary | undefined;
  onEvent: OnEvent;
}

export function requiredCases(cases: Case[], { casesDir }: RunOptions): RequiredCases {
  return new Map(cases.filter(({ test }) => test.requires).map((each) => [each.id, loadRequiredCase(each, casesDir)]));
}

/** Leaves out the tests that a stored result rules out, and adds the required ones that nobody asked for. */
export function withDependencies(
  tests: TestSpec[],
  { who, options, required, resultOf, onEvent }: Context,
): TestSpec[] {
  const unasked: TestSpec[] = [];

  function obstacleTo(spec: TestSpec): string | undefined {
    const { transport, surface } = spec;
    const id = dependencyOf(spec.case.test);
    if (!id) return undefined;
    // Where the other case is in this run too, its new result decides.
    const isOther = (each: TestSpec): boolean =>
      each.case.id === id && each.transport === transport && each.surface === surface;
    if (tests.some(isOther) || unasked.some(isOther)) return undefined;

    const stored = resultOf(spec, id);
    const other = required.get(spec.case.id);
    // Without --missing a stored result may be of an earlier build, so the required case is run again.
    if (!other || (options.missing && stored)) return ruledOutBy(spec.case.test, stored?.status);
    const transports = transportsFor(other, who, { ...options, transport, slow: true });
    if (typeof transports === 'string') return `It needs ${id}, which does not apply. ${transports}`;
    unasked.push({ ...spec, case: other, before: stored?.status, unasked: true });
    return undefined;
  }

  const kept = tests.filter((spec) => {
    const reason = obstacleTo(spec);
    if (reason) onEvent({ type: 'not-applicable', client: who.identity.id, case: spec.case.id, reason });
    return !reason;
  });
  return [...unasked, ...kept];
}
