import { compact } from '../cases/filler.ts';
import { clip } from '../util/text.ts';
import { type Event, isFatalFault } from './events.ts';
import { type Redact, redactFields } from './redact.ts';

/** How much of a recording with a fatal fault is kept: enough to see what happened, since none of it is credited. */
const KEPT = { events: 200, characters: 2000 };

/** The most of one message that a report keeps. */
export const MESSAGE_CHARACTERS = 256 * 1024;

/** A recording as a report may hold it: without the user's secrets, and of a bounded size. */
export function reportable<E extends object>(events: E[], redact: Redact, most = MESSAGE_CHARACTERS): E[] {
  return events.map((event) => redactFields(event, (text) => clip(redact(text), most)));
}

/** A journal's events in the form in which they are stored and judged. */
export function reduce(events: Event[], redact: Redact): Event[] {
  const broken = events.some(isFatalFault);
  const kept = broken ? events.filter((event, index) => index < KEPT.events || isFatalFault(event)) : events;
  const shorten = (text: string): string => (broken ? clip(text, KEPT.characters) : text);
  return kept.map((event) => {
    const reduced = redactFields(event, (text) => compact(shorten(redact(text))));
    // Base64 would carry past the redaction whatever it took out of the text.
    if (event.kind === 'message' && reduced.kind === 'message' && redact(event.text) !== event.text)
      delete reduced.base64;
    return reduced;
  });
}
