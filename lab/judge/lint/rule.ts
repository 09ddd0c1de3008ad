import { asString } from '../../../fixture-server/protocol/json.ts';
import { REVISIONS, STATELESS_REVISION } from '../../../fixture-server/protocol/revisions.ts';
import type { Sent } from '../../recording/view.ts';
import { handshakeOf } from '../protocol.ts';
import { type View, versionNamed } from '../view.ts';

export interface LintBreach {
  seq: number;
  detail: string;
}

export interface Rule {
  summary: string;
  /** The revisions that have the rule; by default all. A client that is held to another gets no finding. */
  revisions?: readonly string[];
  find(view: View): LintBreach[];
}

/** This revision and all later ones. */
export function since(first: (typeof REVISIONS)[number]): string[] {
  return REVISIONS.filter((revision) => revision >= first);
}

/** One breach for each item of which `wrong` has something to say. */
export function breaches<T extends { seq: number }>(
  items: Iterable<T>,
  wrong: (item: T) => string | false | undefined,
): LintBreach[] {
  return [...items].flatMap((item) => {
    const detail = wrong(item);
    return detail ? [{ seq: item.seq, detail }] : [];
  });
}

/** The revision whose rules a message falls under: the one it names, or else that of its connection. */
export function governing(view: View, sent: Sent): string | undefined {
  if (sent.method === 'initialize') return undefined;
  const agreed = asString(handshakeOf(view, sent)?.response?.result?.protocolVersion);
  return versionNamed(sent) ?? agreed ?? (view.stateless ? STATELESS_REVISION : undefined);
}

export function isStateless(view: View, sent: Sent): boolean {
  return (governing(view, sent) ?? '') >= STATELESS_REVISION;
}

/** The client's messages, without those that a redirect made it send again. */
export function delivered(view: View): Sent[] {
  return view.fromClient.filter(({ http }) => Math.floor((http?.response?.status ?? 0) / 100) !== 3);
}
