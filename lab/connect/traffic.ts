import { mapStrings } from '../../fixture-server/protocol/json.ts';
import { clip } from '../util/text.ts';

/** The most of one message that a report keeps. */
export const MESSAGE_CHARACTERS = 256 * 1024;

/** The fields of a recorded event that are the lab's own words. A short secret must not spoil them. */
const OWN = /^(kind|from|method|dialect|purpose|outcome|stream|cause)$/;

/** A recording as a report may hold it: without the user's secrets, and of a bounded size. */
export function reportable<E extends object>(
  events: E[],
  redact: (text: string) => string,
  most = MESSAGE_CHARACTERS,
): E[] {
  const clean = (text: string): string => clip(redact(text), most);
  return events.map(
    (event) =>
      Object.fromEntries(
        Object.entries(event).map(([key, value]) => [key, OWN.test(key) ? value : mapStrings(value, clean)]),
      ) as E,
  );
}
