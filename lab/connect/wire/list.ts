import { asArray } from '../../../fixture-server/protocol/json.ts';
import { type Exchange, resultOf } from './exchange.ts';

const FIELDS = {
  'tools/list': 'tools',
  'resources/list': 'resources',
  'resources/templates/list': 'resourceTemplates',
  'prompts/list': 'prompts',
} as const;

export type ListMethod = keyof typeof FIELDS;

export const LIST_LIMITS = { pages: 200, entries: 5000, bytes: 12 * 1024 * 1024 };

export interface Listing {
  method: ListMethod;
  pages: Exchange[];
  /** Each with the number of the message that holds it. */
  entries: { entry: unknown; seq: number }[];
  /** Why the last page is not known to be the last. */
  cut?: 'failed' | 'loop' | 'limit';
}

/** Follows a list's cursors to its end, or until it is plain that there is none. */
export async function listAll(
  method: ListMethod,
  ask: (method: string, params: { cursor?: string }) => Promise<Exchange>,
  budgetMs: number,
): Promise<Listing> {
  const listing: Listing = { method, pages: [], entries: [] };
  const cursors = new Set<string>();
  let [cursor, bytes, ms] = [undefined as string | undefined, 0, 0];
  for (;;) {
    const page = await ask(method, cursor === undefined ? {} : { cursor });
    listing.pages.push(page);
    const { [FIELDS[method]]: entries, nextCursor } = resultOf(page);
    if (!Array.isArray(entries)) return { ...listing, cut: 'failed' };
    // A server that ends its list with an empty cursor takes that for none, and starts again.
    if (cursor === '' && JSON.stringify(entries[0]) === JSON.stringify(listing.entries[0]?.entry))
      return { ...listing, cut: 'loop' };
    const looped = typeof nextCursor === 'string' && cursors.has(nextCursor);
    const room = looped ? 0 : LIST_LIMITS.entries - listing.entries.length;
    for (const entry of asArray(entries).slice(0, room)) listing.entries.push({ entry, seq: page.seq });
    if (looped) return { ...listing, cut: 'loop' };
    if (entries.length > room) return { ...listing, cut: 'limit' };
    if (typeof nextCursor !== 'string') return listing;
    bytes += JSON.stringify(entries).length;
    ms += page.ms;
    if (listing.pages.length >= LIST_LIMITS.pages || bytes > LIST_LIMITS.bytes || ms > budgetMs)
      return { ...listing, cut: 'limit' };
    cursor = nextCursor;
    cursors.add(cursor);
  }
}
