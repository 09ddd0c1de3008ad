// From how the operator closed a case, and the traffic, to a result.
import type { Unstamped } from '../../fixture-server/protocol/events.ts';
import type { FatalFault } from '../../fixture-server/protocol/recorder.ts';
import type { Case, Test } from '../cases/schema.ts';
import { DEFAULT_PROFILE } from '../drivers/load.ts';
import type { Event } from '../recording/events.ts';
import { MANUAL_SESSION_HASH } from '../store/current-hashes.ts';
import type { Head, Result } from '../store/result.ts';
import { clip } from '../util/text.ts';
import { newHead, storeResult } from '../verdicts/new-result.ts';
import { sessionRedactor, withoutIdentifiers } from './privacy.ts';
import type { CaseAttempt, OperatorIdentity, State } from './state.ts';
import type { CaseOutcome } from './words.ts';

/** What the operator hands in. */
export interface OperatorReport {
  ending: CaseOutcome;
  answer: string;
  note: string;
  screenshot?: Buffer | undefined;
}

/** A case that is open, with its part of the recording. */
export interface OpenCase {
  case: Case;
  attempt: CaseAttempt & { opened: NonNullable<CaseAttempt['opened']> };
  /** With the names and the values that it has on the wire. */
  test: Test;
  names: Record<string, string>;
  prompt: string;
  slice: Event[];
  fatalFault: FatalFault | undefined;
  /** Whether the client has reached the server since this process started it. */
  heard: boolean;
}

function lastEvents({ ending, answer, note }: OperatorReport, fatalFault: FatalFault | undefined): Unstamped<Event>[] {
  const said = note ? ` ${clip(note, 300)}` : '';
  const faults = {
    wrong: { cause: 'operator-reported', detail: `The operator says that something went wrong.${said}` },
    declined: { cause: 'model-declined', detail: `The operator says that the model declined.${said}` },
  } as const;
  const fault = fatalFault ?? (ending === 'wrong' || ending === 'declined' ? faults[ending] : undefined);
  const detail = ending === 'no-way' ? 'The operator found no way to do this.' : 'The operator closed the test.';
  return [
    ...(answer ? [{ kind: 'client-output', stream: 'stdout', text: answer } as const] : []),
    ...(note ? [{ kind: 'operator-note', text: note } as const] : []),
    ...(fault ? [{ kind: 'fault', ...fault } as const] : []),
    { kind: 'client-exit', outcome: 'finished', detail },
  ];
}

/** A recording of its own: numbered from 1, with times from when the case was opened. What came before is below zero. */
export function trafficOf(
  { attempt: { opened }, names, prompt, slice, fatalFault }: OpenCase,
  report?: OperatorReport,
): Event[] {
  const start = Date.parse(opened.at);
  const events = [
    ...slice.filter(({ seq }) => seq <= opened.after),
    { kind: 'client-start', hasModel: false, prompt, operated: { names }, ms: start } as const,
    ...slice.filter(({ seq }) => seq > opened.after),
    ...(report ? lastEvents(report, fatalFault).map((event) => ({ ...event, ms: Date.now() })) : []),
  ];
  return events.map((event, index) => withoutIdentifiers({ ...event, seq: index + 1, ms: event.ms - start }));
}

function headOf(
  { case: definition, attempt }: OpenCase,
  { run, transport, address }: State,
  who: OperatorIdentity,
): Head {
  return newHead(definition, {
    id: attempt.id,
    run,
    startedAt: attempt.opened.at,
    client: { id: who.id, name: who.name, version: who.version, driverHash: MANUAL_SESSION_HASH },
    surface: 'operator',
    transport,
    profile: DEFAULT_PROFILE,
    settings: address.publicOrigin ? { address: "The fixture was reached through the operator's own tunnel." } : {},
    model: { mode: 'live', name: who.model ?? null },
    operator: { name: who.operator, ...(who.plan === undefined ? {} : { plan: who.plan }) },
    sealed: false,
    nonce: attempt.nonce,
  });
}

/** Stores the result of a case, or gives the reason why it turned out not to apply. */
export function storeReport(
  results: string,
  open: OpenCase,
  report: OperatorReport,
  state: State,
  who: OperatorIdentity,
): Result | string {
  const redact = sessionRedactor(open.case.test, state.address);
  // A reason quotes the note's beginning, and half of an address would no longer be recognised.
  const events = trafficOf(open, { ...report, note: redact(report.note) });
  const finished = { secret: open.attempt.secret, events, redact };
  return storeResult(results, open.case, headOf(open, state, who), finished, report.screenshot);
}
