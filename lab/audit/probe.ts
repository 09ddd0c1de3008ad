// Everything that an audit asks of a server. It judges nothing.
import { STATELESS_REVISION } from '../../fixture-server/protocol/revisions.ts';
import { type ConnectionAttempt, type ServerConnection, STDIN_GRACE_MS, toolsOf } from '../connect/connection.ts';
import type { Mode } from '../connect/safety.ts';
import type { ServerTool } from '../connect/tool.ts';
import { type Exchange, needsLogin } from '../connect/wire/exchange.ts';
import type { Listing } from '../connect/wire/list.ts';
import { groupBy } from '../util/collections.ts';
import { type Calls, callTools } from './calls.ts';
import { type Contents, listContents, openContents } from './contents.ts';
import { type Discovery, discoverLogin } from './discovery.ts';
import { Worker } from './worker.ts';

/** All that the checks are decided from. */
export interface Evidence {
  connection: ServerConnection;
  mode: Mode;
  attempts: ConnectionAttempt[];
  /** The connection in which the tools were called: the newest on which they could be listed. */
  main: ConnectionAttempt | undefined;
  /** The refusal that kept the lab out. */
  wall: Exchange | undefined;
  calls: Calls;
  contents: Contents;
  login: Discovery | undefined;
}

export interface Listed {
  tool: ServerTool;
  seq: number;
}

/** The tools of these lists, each definition once. */
export function listedIn(listings: (Listing | undefined)[]): Listed[] {
  const all = listings.flatMap((listing) => {
    const tools = new Set<unknown>(toolsOf(listing));
    return (listing?.entries ?? []).flatMap(({ entry, seq }) =>
      tools.has(entry) ? [{ tool: entry as ServerTool, seq }] : [],
    );
  });
  return [...groupBy(all, ({ tool }) => JSON.stringify(tool)).values()].map(([first]) => first);
}

function chooseMain(attempts: ConnectionAttempt[]): ConnectionAttempt | undefined {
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
  connection: ServerConnection,
  main: ConnectionAttempt | undefined,
  given: boolean,
): Promise<Exchange | undefined> {
  const { target, answerMs } = connection.options;
  if (!given)
    return connection.exchanges.find(({ exchange }) => needsLogin(exchange) && (exchange.status === 401 || !main))
      ?.exchange;
  if (target.type === 'stdio' || connection.rateLimit) return undefined;
  const { generation = 'handshake', transport = 'http' } = main?.session ?? {};
  const stranger = await connection.open(generation, transport, answerMs, { ...target, headers: {} });
  const last = stranger.connected ? await stranger.ask('tools/list', {}, answerMs) : stranger.opening;
  await stranger.close();
  return needsLogin(last) ? last : undefined;
}

export async function probe(connection: ServerConnection, mode: Mode): Promise<Evidence> {
  const started = performance.now();
  const { target } = connection.options;
  const given = target.type !== 'stdio' && Object.keys(target.headers).length > 0;
  const attempts = await connection.survey(true);
  const reached = chooseMain(attempts);
  const wall = reached
    ? reached.tools?.pages.slice(0, 1).find(needsLogin)
    : attempts.map(({ session }) => session.opening).find(needsLogin);
  const main = wall ? undefined : reached;
  const early = await refusalOfStrangers(connection, main, given);
  let calls: Calls = { good: [], bad: [], skipped: [] };
  let contents: Contents = { listings: [], opened: [], total: 0 };
  if (main) {
    for (const { session } of attempts) if (session !== main.session) await session.close();
    const worker = new Worker(connection, main.session, started);
    if (main.tools?.pages.at(-1)?.end === 'silent') worker.spoil();
    const listings = await listContents(connection, worker);
    const tools = [main, ...attempts].flatMap((each) => toolsOf(each.tools));
    calls = await callTools(worker, tools, new Set(toolsOf(main.tools).map(({ name }) => name)), mode);
    contents = await openContents(worker, listings);
  }
  const refusal = early ?? (given ? undefined : await refusalOfStrangers(connection, main, false));
  const login =
    refusal && target.type !== 'stdio' && !connection.rateLimit
      ? await discoverLogin(connection, target.url, refusal)
      : undefined;
  await connection.close(attempts.some(({ session }) => session.connected && session.stop) ? 0 : STDIN_GRACE_MS);
  return { connection, mode, attempts, main, wall, calls, contents, login };
}
