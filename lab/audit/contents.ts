// Lists a server's resources and prompts, and opens each.
import { asArray, asObject, isObject, type JsonObject } from '../../fixture-server/protocol/json.ts';
import type { ServerConnection } from '../connect/connection.ts';
import { goodInputs } from '../connect/inputs.ts';
import type { Exchange } from '../connect/wire/exchange.ts';
import type { Listing } from '../connect/wire/list.ts';
import type { Worker } from './worker.ts';

/** Of each kind. A server that shows a disk can list thousands. */
const MOST_OPENED = 50;

export interface OpenedContent {
  entry: JsonObject;
  /** Its URI, or its name. */
  subject: string;
  exchange: Exchange;
}

export interface Contents {
  listings: Listing[];
  opened: OpenedContent[];
  /** How many could have been opened. */
  total: number;
}

export async function listContents(connection: ServerConnection, worker: Worker): Promise<Listing[]> {
  const listings: Listing[] = [];
  for (const method of ['resources/list', 'resources/templates/list', 'prompts/list'] as const) {
    const session = await worker.session();
    if (typeof session === 'string' || !session.declares(method.split('/')[0] as string)) continue;
    const listing = await connection.list(session, method);
    listings.push(listing);
    if (listing.pages.at(-1)?.end === 'silent') worker.spoil();
  }
  return listings;
}

function promptArguments(prompt: JsonObject): unknown {
  const needed = asArray(prompt.arguments)
    .map(asObject)
    .filter(({ required, name }) => required && typeof name === 'string');
  const properties = Object.fromEntries(needed.map(({ name }) => [name, { type: 'string' }]));
  return asObject(
    goodInputs({ name: '', inputSchema: { type: 'object', properties, required: Object.keys(properties) } }),
  );
}

export async function openContents(worker: Worker, listings: Listing[]): Promise<Contents> {
  const contents: Contents = { listings, opened: [], total: 0 };
  for (const { method, entries } of listings.filter((each) => each.method !== 'resources/templates/list')) {
    const key = method === 'prompts/list' ? 'name' : 'uri';
    const usable = entries
      .map(({ entry }) => entry)
      .filter(isObject)
      .filter((entry) => typeof entry[key] === 'string');
    contents.total += usable.length;
    for (const entry of usable.slice(0, MOST_OPENED)) {
      const subject = entry[key] as string;
      const exchange =
        key === 'uri'
          ? await worker.ask('resources/read', { uri: subject })
          : await worker.ask('prompts/get', { name: subject, arguments: promptArguments(entry) });
      if (typeof exchange !== 'string' && exchange.end !== 'unsent') contents.opened.push({ entry, subject, exchange });
    }
  }
  return contents;
}
