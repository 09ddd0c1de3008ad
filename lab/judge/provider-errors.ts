// What a live provider's errors mean for a test.
import type { EventOf } from '../recording/events.ts';
import type { Turn } from '../recording/turns.ts';
import type { View } from './view.ts';

type Fault = EventOf<'fault'>;

/** The statuses that the providers' own SDKs retry, and a connection that failed. */
function isRetryable({ status }: Fault): boolean {
  return status === null || (status !== undefined && ([408, 409, 429].includes(status) || status >= 500));
}

/** Whether the provider objected to what the request held. */
function isRefusal({ status }: Fault): boolean {
  return status === 400 || status === 413 || status === 422;
}

/** Whether the client asked again, and was answered. A retry that fails leaves a fault of its own. */
function wasOvercome(view: View, fault: Fault): boolean {
  const retry = view.turns.find(({ seq }) => seq > fault.seq);
  return retry !== undefined && view.of('model-reply').some(({ seq }) => seq > retry.seq);
}

/** A recording's faults, without the passing errors of a provider that the client got over. */
export function standingFaults(view: View): Fault[] {
  return view.of('fault').filter((fault) => !(isRetryable(fault) && wasOvercome(view, fault)));
}

export function wasRefused(view: View, turn: Turn): boolean {
  const answer = view.events.find(
    (event) =>
      event.seq > turn.seq && (event.kind === 'model-reply' || (event.kind === 'fault' && !isRetryable(event))),
  );
  return answer?.kind === 'fault' && isRefusal(answer);
}

/** The refusal with which the conversation ended, if it did. */
export function finalRefusal(view: View): Fault | undefined {
  const last = view.turns.at(-1);
  return last && wasRefused(view, last) ? view.of('fault').findLast(isRefusal) : undefined;
}
