import { mapStrings } from '../../fixture-server/protocol/json.ts';
import { compact } from '../cases/filler.ts';
import { clip } from '../util/text.ts';
import { type Event, isFatalFault } from './events.ts';

/** How much of a broken-down recording is kept: enough to see what happened, since none of it is credited. */
const KEPT = { events: 200, characters: 2000 };

/** Fields that the lab fills from a fixed set of words, which a user name must not change. */
const OWN_WORDS = new Set([
  'kind',
  'from',
  'ending',
  'how',
  'stream',
  'outcome',
  'purpose',
  'cause',
  'dialect',
  'by',
  'foreign',
  'step',
]);

function mapText(event: Event, change: (text: string) => string): Event {
  const fields = Object.entries(event).filter(([, value]) => value !== undefined);
  return Object.fromEntries(
    fields.map(([key, value]) => [key, OWN_WORDS.has(key) ? value : mapStrings(value, change)]),
  ) as Event;
}

/** A journal's events in the form in which they are stored and judged. */
export function reduce(events: Event[], redact: (text: string) => string): Event[] {
  const broken = events.some(isFatalFault);
  const kept = broken ? events.filter((event, index) => index < KEPT.events || isFatalFault(event)) : events;
  const shorten = (text: string): string => (broken ? clip(text, KEPT.characters) : text);
  return kept.map((event) => {
    const reduced = mapText(event, (text) => compact(shorten(redact(text))));
    // Base64 would carry past the redaction whatever it took out of the text.
    if (event.kind === 'message' && reduced.kind === 'message' && redact(event.text) !== event.text)
      delete reduced.base64;
    return reduced;
  });
}
