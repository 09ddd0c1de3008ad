import { declares } from '../../fixture-server/context/capabilities.ts';
import { asString, dig, isObject, type JsonObject } from '../../fixture-server/protocol/json.ts';
import { META, REVISIONS } from '../../fixture-server/protocol/revisions.ts';
import type { Sent } from '../recording/view.ts';
import { clip } from '../util/text.ts';
import type { Verdict } from './verdict.ts';
import { type View, versionNamed } from './view.ts';

export function opensConnection({ method }: Sent): boolean {
  return method === 'initialize' || method === 'server/discover';
}

/** The accepted handshake that a request follows: the last on its own connection, or else the last of all. */
export function handshakeOf(view: View, request: Sent): Sent | undefined {
  const before = view.requests('initialize').filter(({ seq, response }) => seq <= request.seq && response?.result);
  return before.findLast(({ connection }) => connection === request.connection) ?? before.at(-1);
}

/** The revision under which the fixture served a request; undefined if it gave no result. */
export function revisionOf(view: View, request: Sent): string | undefined {
  const result = request.response?.result;
  if (!result) return undefined;
  if (result.resultType !== undefined) return versionNamed(request);
  return asString(handshakeOf(view, request)?.response?.result?.protocolVersion);
}

/** What the client said of itself, in the handshake or in `_meta`. */
export function declared({ method, params }: Sent, what: 'clientInfo' | 'capabilities'): JsonObject | undefined {
  const value = method === 'initialize' ? params[what] : dig(params, '_meta', META[what]);
  return isObject(value) ? value : undefined;
}

export interface ProtocolFacts {
  protocolVersion: string | null;
  offeredVersion: string | null;
  clientInfo: { name: string; version: string } | null;
}

/** The version in use is that of the last real request: a probe that the client did not follow up is not use. */
export function protocolFacts(view: View): ProtocolFacts {
  const requests = view.requests();
  const served = requests.filter(({ response }) => response?.result);
  const inUse = served.findLast((request) => !opensConnection(request)) ?? served.at(-1);
  const offered = requests.map(versionNamed).find((version) => version !== undefined);
  const info = requests.map((request) => declared(request, 'clientInfo')).findLast((each) => each !== undefined);
  const short = (value: unknown): string => clip(asString(value) ?? '', 100);
  return {
    protocolVersion: (inUse && revisionOf(view, inUse)) ?? null,
    offeredVersion: offered === undefined ? null : short(offered),
    clientInfo: info ? { name: short(info.name), version: short(info.version) } : null,
  };
}

/**
 * The revision whose rules bind a client: the one in use, but none newer than any that the client itself named. A
 * client that accepts a newer counter-offer has not thereby said that it knows that revision.
 */
export function revisionHeldTo(view: View): string | undefined {
  const known = (version: unknown): version is string => REVISIONS.some((each) => each === version);
  const inUse = protocolFacts(view).protocolVersion;
  // A counter-offer that is no revision still puts the client in the handshake, whatever it probed with before.
  const requests = inUse === null || known(inUse) ? view.requests() : view.requests('initialize');
  const newestNamed = requests.map(versionNamed).filter(known).sort().at(-1);
  // Revisions are dates, so they sort as text.
  return [newestNamed, inUse].filter(known).sort()[0];
}

/** `promised` is the capability that the case is about, and `fellShort` whether the feature then did not work. */
export function capabilityFacts(
  view: View,
  promised: string | undefined,
  fellShort: boolean,
): Pick<Verdict, 'capabilities' | 'declaredButFailed'> {
  const capabilities = view
    .requests()
    .map((request) => declared(request, 'capabilities'))
    .findLast(Boolean);
  const broken = fellShort && promised !== undefined && declares(capabilities ?? {}, promised);
  return { capabilities, declaredButFailed: broken ? promised : undefined };
}

/** Whether the client offered one of these revisions, or went on after the server had offered it one. */
export function speaksAnyOf(view: View, revisions: string[]): boolean {
  return view.fromClient.some((sent) => {
    const agreed = opensConnection(sent) ? undefined : handshakeOf(view, sent)?.response?.result?.protocolVersion;
    return revisions.some((revision) => revision === versionNamed(sent) || revision === agreed);
  });
}
