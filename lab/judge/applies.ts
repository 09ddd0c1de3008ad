import type { Test } from '../cases/schema.ts';
import { usesModel } from './evidence.ts';
import { speaksAnyOf } from './protocol.ts';
import { standingFaults } from './provider-errors.ts';
import { STATUSES, type Status } from './verdict.ts';
import { type Recording, View, versionNamed } from './view.ts';

export const NO_MODEL = 'It needs a model, and the client has none.';

export function otherRevision(revisions: string[]): string {
  return `It is for ${revisions.join(', ')}, which the client did not speak.`;
}

/** Why a case with `requires` does not apply, given the status of that other case. */
export function unmetRequirement(required: string, status: Status | undefined): string | undefined {
  if (status === 'supported') return undefined;
  const found = status === undefined || status === 'test-failed' ? 'has no verdict' : `is ${status}`;
  return `It needs ${required} to be supported, and that ${found}.`;
}

/** Whether a reason says only that the required case's test failed, which leaves open whether the case applies. */
export function awaitsRequirement({ requires }: Test, reason: string | undefined): boolean {
  return requires !== undefined && reason === unmetRequirement(requires, undefined);
}

export function isUnmetRequirement({ requires }: Test, reason: string | undefined): boolean {
  return STATUSES.some((status) => requires && reason && reason === unmetRequirement(requires, status));
}

/** Why a case turns out not to apply, for what no driver could say beforehand. Such a test has no result. */
export function inapplicable({ revisions, needs }: Test, recording: Recording): string | undefined {
  if (!revisions && !needs) return undefined;
  const view = new View(recording);
  if (standingFaults(view).some(({ cause }) => cause !== 'lab-stalled')) return undefined;
  const named = view.requests().some((request) => versionNamed(request) !== undefined);
  if (revisions && named && !speaksAnyOf(view, revisions)) return otherRevision(revisions);
  const unknown = view.of('client-start')[0]?.hasModel === null;
  return needs === 'model' && unknown && view.finished && view.connected && !usesModel(view.events)
    ? NO_MODEL
    : undefined;
}
