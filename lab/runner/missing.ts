// A cell that can have no result is missing for ever. With --missing, earlier results say which those are.
import { loadCases } from '../catalogue/load.ts';
import { defaults } from '../drivers/load.ts';
import { otherRevision } from '../judge/applies.ts';
import type { Summary } from '../store/result.ts';
import { unique } from '../util/collections.ts';
import type { OnEvent } from './events.ts';
import type { ClientIdentity, TestSpec } from './plan.ts';

type ResultOf = (trial: TestSpec, id?: string) => Summary | undefined;

let probes: [revision: string, id: string][] | undefined;

/** The plain cases whose server speaks one revision alone. */
function revisionCases(): [revision: string, id: string][] {
  probes ??= loadCases().flatMap(({ id, test: { server, revisions, client } }): [string, string][] => {
    const [only, ...more] = server.speaks ?? [];
    return only && more.length === 0 && !server.behaviours && !revisions && !client ? [[only, id]] : [];
  });
  return probes;
}

/** Whether the client, given a server of this revision alone, neither named it nor used it. */
function shuns(revision: string, trial: TestSpec, resultOf: ResultOf): boolean {
  return revisionCases().some(([spoken, id]) => {
    const result = spoken === revision ? resultOf(trial, id) : undefined;
    return result?.status === 'unsupported' && ![result.protocolVersion, result.offeredVersion].includes(revision);
  });
}

/** Leaves out what earlier results show not to apply, and the cases of a driver whose plain tool call has failed. */
export function worthRunning(
  trials: TestSpec[],
  { identity, driver }: ClientIdentity,
  resultOf: ResultOf,
  onEvent: OnEvent,
): TestSpec[] {
  const { baseline } = defaults();
  const broken = trials.filter((trial) => driver && (resultOf(trial, baseline)?.status ?? 'supported') !== 'supported');
  for (const transport of unique(broken.map((trial) => trial.transport))) {
    const reason = `${baseline} failed on ${transport} when it was last run, so its other cases there were not run. Suspect the driver first.`;
    onEvent({ type: 'skipped', client: identity.id, reason });
  }
  return trials.filter((trial) => {
    if (broken.includes(trial)) return false;
    const { revisions } = trial.case.test;
    if (!revisions?.every((revision) => shuns(revision, trial, resultOf))) return true;
    onEvent({ type: 'not-applicable', client: identity.id, case: trial.case.id, reason: otherRevision(revisions) });
    return false;
  });
}
