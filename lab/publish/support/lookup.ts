import { type Limit, provenLimitOf } from '../../store/limit.ts';
import { preferOwn } from '../../store/own.ts';
import { compareVersions, isLocalBuild } from '../../util/versions.ts';

/** What a server is told in `initialize`, or in a request's `_meta`. */
export interface ClientInfo {
  name: string;
  version?: string | undefined;
}

export interface SupportOptions {
  transport?: 'stdio' | 'http' | 'sse' | undefined;
  /** By default `default`. */
  profile?: string | undefined;
  surface?: 'headless' | 'web' | 'operator' | undefined;
  /** As Node names it: `linux`, `darwin` or `win32`. */
  os?: string | undefined;
}

export interface BrokenRule {
  /** The revision that the client is held to. */
  revision: string | null;
  /** The sentence, as the spec has it. */
  says?: string | undefined;
  url: string;
}

export interface Known {
  status: 'supported' | 'partial' | 'unsupported';
  /** The level of the rule of the spec that the client broke, and null where it broke none. */
  breach: 'must' | 'should' | null;
  brokenRule?: BrokenRule | undefined;
  /** Absent where the case measures nothing, and where nothing came through at the size that was tried. */
  limit?: Limit | undefined;
  client: string;
  /** The version that was tested. */
  version: string;
  /** Set where that is an old release: the newest that is known. */
  newestRelease?: string | undefined;
  /** Whether that is known to be the very version that was asked about. */
  exact: boolean;
  /** The day of the test, as YYYY-MM-DD. */
  date: string;
  transport: string;
  /** Whether runs of the test disagreed. */
  flaky: boolean;
  /** Whether the test has changed since, and has not been run again. */
  stale: boolean;
  staleReason?: string | undefined;
  /** What the model's real provider would refuse. */
  caveats: string[];
  /** Set where an SDK leaves a part of the feature to its application. */
  byApplication?: string | undefined;
  /** Who sent the result, where the lab did not run it. */
  submittedBy?: string | undefined;
  /** The id of the result that holds the evidence. */
  result: string;
}

export interface Unknown {
  status: 'unknown';
  reason: string;
  /** Set where the case's input crashed or hung the client in every run. Do not send it such input. */
  unsafe?: true;
  /** With `unsafe`, the id of the result that holds the evidence. */
  result?: string;
}

export type Support = Known | Unknown;

interface MatrixCell {
  id: string;
  startedAt: string;
  case: string;
  client: { id: string; version: string };
  newestRelease?: string | undefined;
  surface: string;
  platform: { os: string };
  transport: string;
  profile: string;
  model: { mode: string };
  status: string;
  breach?: Known['breach'] | undefined;
  brokenRule?: BrokenRule | undefined;
  unsafe?: boolean | undefined;
  flaky: boolean;
  stale?: boolean | undefined;
  staleReason?: string | undefined;
  measurement?: { value: number; of: number; unit: string } | undefined;
  caveats?: { detail: string }[] | undefined;
  byApplication?: string | undefined;
  submitted?: { by: string } | undefined;
}

/** As much of `matrix.json` as a lookup reads. */
export interface Matrix {
  clients?: { id: string; sends: string[]; sendsVersion: boolean; submitted?: boolean | undefined }[] | undefined;
  cells: MatrixCell[];
}

function unknown(reason: string): Unknown {
  return { status: 'unknown', reason };
}

function identify(
  { clients = [], cells }: Matrix,
  client: unknown,
): { id: string; version?: string | undefined } | string {
  if (typeof client === 'string') {
    const [id = '', ...version] = client.split('@');
    return { id, version: version.join('@') || undefined };
  }
  // It comes from the wire, so it may be anything.
  const { name, version } = (client ?? {}) as Record<string, unknown>;
  if (typeof name !== 'string') return 'The client gave no name.';
  const fits = (sent: string): boolean => (sent.endsWith('*') ? name.startsWith(sent.slice(0, -1)) : name === sent);
  const named = preferOwn(clients.filter(({ sends }) => sends.some(fits)));
  // Two lines of one product send one name, and differ in their major version.
  const major = `${String(version).split('.')[0]}.`;
  const hasMajor = (id: string): boolean =>
    cells.some(({ client }) => client.id === id && client.version.startsWith(major));
  const possible = named.filter(({ id, sendsVersion }) => !sendsVersion || hasMajor(id));
  const [match, ...others] = possible.length === 1 && possible[0]?.sendsVersion ? possible : named;
  if (!match) return 'No tested client calls itself by this name.';
  if (others.length > 0) return 'Several clients send this name.';
  return { id: match.id, version: match.sendsVersion && typeof version === 'string' ? version : undefined };
}

/** `support`, on a `matrix.json` that the caller has loaded. */
export function supportIn(
  matrix: Matrix,
  client: string | ClientInfo | undefined,
  caseId: string,
  { transport, profile = 'default', surface, os }: SupportOptions = {},
): Support {
  const who = identify(matrix, client);
  if (typeof who === 'string') return unknown(who);
  if (!matrix.cells.some((cell) => cell.client.id === who.id)) return unknown('No tested client has this id.');
  if (!matrix.cells.some((cell) => cell.case === caseId)) return unknown('No tested case has this id.');
  const tested = matrix.cells.filter(
    (cell) =>
      cell.client.id === who.id &&
      cell.case === caseId &&
      cell.profile === profile &&
      cell.transport === (transport ?? cell.transport) &&
      cell.surface === (surface ?? cell.surface) &&
      cell.platform.os === (os ?? cell.platform.os) &&
      (cell.model.mode !== 'live' || cell.surface === 'operator') &&
      !isLocalBuild(cell.client.version),
  );
  const counted = preferOwn(
    tested.filter((cell) => who.version === undefined || compareVersions(cell.client.version, who.version) <= 0),
  );
  const version = counted
    .map((cell) => cell.client.version)
    .sort(compareVersions)
    .at(-1);
  const cells = counted.filter((cell) => cell.client.version === version);
  const [cell] = cells;
  if (!cell) return unknown(tested.length > 0 ? 'Only later versions were tested.' : 'Not tested.');
  const broken = cells.find(({ unsafe }) => unsafe);
  if (broken) {
    const reason = `This input crashed or hung the client on ${broken.transport}, each time that it was tried.`;
    return { ...unknown(reason), unsafe: true, result: broken.id };
  }
  if (cells.some((other) => other.status !== cell.status || other.measurement?.value !== cell.measurement?.value))
    return unknown('The answer differs by transport, surface or system. Name one.');
  if (cell.status === 'test-failed') return unknown('The test failed, which says nothing about support.');
  const { breach = null, brokenRule } =
    cells.find((each) => each.breach === 'must') ?? cells.find((each) => each.breach) ?? cell;
  return {
    status: cell.status as Known['status'],
    breach,
    brokenRule: brokenRule && { revision: brokenRule.revision, says: brokenRule.says, url: brokenRule.url },
    limit: provenLimitOf(cell.measurement),
    client: who.id,
    version: cell.client.version,
    newestRelease: cell.newestRelease,
    exact: version === who.version,
    date: cell.startedAt.slice(0, 10),
    transport: cell.transport,
    flaky: cells.some(({ flaky }) => flaky),
    stale: cells.some(({ stale }) => stale),
    staleReason: cells.find(({ stale }) => stale)?.staleReason,
    caveats: [...new Set(cells.flatMap(({ caveats = [] }) => caveats.map(({ detail }) => detail)))],
    byApplication: cells.find(({ byApplication }) => byApplication)?.byApplication,
    submittedBy: cell.submitted?.by,
    result: cell.id,
  };
}
