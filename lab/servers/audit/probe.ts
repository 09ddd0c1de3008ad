// Everything that an audit asks of a server. It judges nothing.
import { STATELESS_REVISION } from '../../../fixture-server/revisions.ts';
import type { Mode } from '../safety.ts';
import type { Tool } from '../tool.ts';
import { type Attempt, STDIN_GRACE_MS, toolsOf, type Visit } from '../visit.ts';
import { type Exchange, needsLogin } from '../wire/exchange.ts';
import type { Listing } from '../wire/list.ts';
import { type Calls, callTools } from './calls.ts';
import { type Contents, listContents, openContents } from './contents.ts';
import { type Discovery, discoverLogin } from './discovery.ts';
import { Worker } from './worker.ts';

/** All that the checks are decided from. */
export interface Evidence {
  visit: Visit;
  mode: Mode;
  attempts: Attempt[];
  /** The connection in which the tools were called: the newest on which they could be listed. */
  main: Attempt | undefined;
  /** The refusal that kept the lab out. */
  wall: Exchange | undefined;
  calls: Calls;
  contents: Contents;
  login: Discovery | undefined;
}

export interface Listed {
  tool: Tool;
  seq: number;
}

/** The tools of these lists, each definition once. */
export function listedIn(listings: (Listing | undefined)[]): Listed[] {
  const all = listings.flatMap((listing) => {
    const tools = new Set<unknown>(toolsOf(listing));
    return (listing?.entries ?? []).flatMap(({ entry, seq }) =>
      tools.has(entry) ? [{ tool: entry as Tool, seq }] : [],
    );
  });
  const seen = new Set<string>();
  return all.filter(({ tool }) => seen.size < seen.add(JSON.stringify(tool)).size);
}

function chooseMain(attempts: Attempt[]): Attempt | undefined {
  const connected = attempts.filter(({ session }) => session.connected);
  const newest = connected.toSorted(
    (a, b) =>
      Number(b.session.protocolVersion === STATELESS_REVISION) -
      Number(a.session.protocolVersion === STATELESS_REVISION),
  );
  return newest.find(({ tools }) => tools?.cut !== 'failed') ?? connected[0];
}

/** What the server says to a client with no credentials, if that is no. */
async function refusalOfStrangers(
  visit: Visit,
  main: Attempt | undefined,
  given: boolean,
): Promise<Exchange | undefined> {
  const { target, answerMs } = visit.options;
  if (!given)
    return visit.exchanges.find(({ exchange }) => needsLogin(exchange) && (exchange.status === 401 || !main))?.exchange;
  if (target.type === 'stdio' || visit.rateLimit) return undefined;
  const { generation = 'handshake', transport = 'http' } = main?.session ?? {};
  const stranger = await visit.open(generation, transport, answerMs, { ...target, headers: {} });
  const last = stranger.connected ? await stranger.ask('tools/list', {}, answerMs) : stranger.opening;
  await stranger.close();
  return needsLogin(last) ? last : undefined;
}

export async function probe(visit: Visit, mode: Mode): Promise<Evidence> {
  const started = performance.now();
  const { target } = visit.options;
  const given = target.type !== 'stdio' && Object.keys(target.headers).length > 0;
  const attempts = await visit.survey(true);
  const reached = chooseMain(attempts);
  const wall = reached
    ? reached.tools?.pages.slice(0, 1).find(needsLogin)
    : attempts.map(({ session }) => session.opening).find(needsLogin);
  const main = wall ? undefined : reached;
  const early = await refusalOfStrangers(visit, main, given);
  let calls: Calls = { good: [], bad: [], skipped: [] };
  let contents: Contents = { listings: [], opened: [], total: 0 };
  if (main) {
    for (const { session } of attempts) if (session !== main.session) await session.close();
    const worker = new Worker(visit, main.session, started);
    if (main.tools?.pages.at(-1)?.end === 'silent') worker.spoil();
    const listings = await listContents(visit, worker);
    const tools = [main, ...attempts].flatMap((each) => toolsOf(each.tools));
    calls = await callTools(worker, tools, new Set(toolsOf(main.tools).map(({ name }) => name)), mode);
    contents = await openContents(worker, listings);
  }
  const refusal = early ?? (given ? undefined : await refusalOfStrangers(visit, main, false));
  const login =
    refusal && target.type !== 'stdio' && !visit.rateLimit
      ? await discoverLogin(visit, target.url, refusal)
      : undefined;
  await visit.close(attempts.some(({ session }) => session.connected && session.stop) ? 0 : STDIN_GRACE_MS);
  return { visit, mode, attempts, main, wall, calls, contents, login };
}
