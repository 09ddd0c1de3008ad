// A client that was held up once can miss a deadline that it otherwise meets. Such a miss counts only if it repeats.
import type { Fixture } from '../../fixture-server/core/fixture.ts';
import { GAVE_UP } from '../harness/sign-in.ts';
import type { Verdict } from '../judge/verdict.ts';
import { type Event, eventsOf } from '../recording/events.ts';

export const NOT_REPEATED = {
  cause: 'not-repeated',
  detail: 'The client missed a step that rests on a deadline, and a second run did not show the same miss.',
} as const;

/** Whether time had a say in a session. After a change of the fixture's, it is the client that waits only so long. */
export function restsOnDeadline(fixture: Fixture, events: Event[]): boolean {
  return (
    fixture.progress.timeRanOut ||
    fixture.hasChanged ||
    eventsOf(events, 'client-exit').some(({ detail }) => detail === GAVE_UP) ||
    eventsOf(events, 'server-stop').some(({ how }) => how === 'left-running')
  );
}

export function isMiss({ status }: Verdict): boolean {
  return status === 'partial' || status === 'unsupported';
}

export function sameMiss(first: Verdict, second: Verdict): boolean {
  return isMiss(second) && first.steps.every(({ met }, index) => met === second.steps[index]?.met);
}
