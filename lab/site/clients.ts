import type { Driver } from '../../clients/_shared/driver.ts';
import { loadClients } from '../drivers/load.ts';
import { loadNotes, type VendorNote } from '../drivers/notes.ts';
import type { ScriptedClient } from '../drivers/scripts.ts';
import { unmetRequirement } from '../judge/applies.ts';
import { whyNotOffered } from '../manual/offer.ts';
import type { PublishedRecord } from '../publish/record.ts';
import { obstacleFor } from '../runner/applicability.ts';
import type { LedgerEntry } from '../store/ledger.ts';
import { preferOwn } from '../store/own.ts';
import { groupBy } from '../util/collections.ts';
import { compareText } from '../util/text.ts';
import { type Column, columnsOf } from './columns.ts';
import type { Feature } from './features.ts';

export const KINDS = {
  agent: 'Agents',
  desktop: 'Desktop and hosted',
  framework: 'Frameworks',
  tool: 'Tools',
  sdk: 'SDKs',
  other: 'Other clients',
} as const;

export type ClientKind = keyof typeof KINDS;

export interface SiteClient {
  id: string;
  name: string;
  kind: ClientKind;
  homepage?: string | undefined;
  driver?: Driver | undefined;
  /** Whether it has an operator's script, and so is tested by a person. */
  scripted?: boolean | undefined;
  notes: VendorNote[];
  columns: [Column, ...Column[]];
  /** All of its results, oldest first. */
  results: LedgerEntry[];
}

/** The lab's own clients, tested or not, and any other that has results. */
export function siteClients(record: PublishedRecord, caseIds: string[], scripts: ScriptedClient[]): SiteClient[] {
  const results = groupBy(record.ledger.entries, ({ shape }) => shape.summary.client.id);
  const cells = groupBy(record.cells, ({ client }) => client.id);
  const known = new Map<string, Omit<SiteClient, 'id' | 'columns' | 'results'>>();
  for (const [id, entries] of results) {
    const own = entries.map(({ shape }) => shape.summary);
    known.set(id, {
      name: preferOwn(own).at(-1)?.client.name ?? id,
      kind: own.every(({ operator }) => operator) ? 'desktop' : 'other',
      notes: [],
    });
  }
  for (const { id, script, source } of scripts) {
    const { name, kind, homepage } = script;
    if (kind !== 'generic')
      known.set(id, { name, kind: 'desktop', homepage, scripted: true, notes: loadNotes(source, caseIds) });
  }
  for (const { id, driver, source } of loadClients()) {
    const { name, kind, homepage } = driver;
    known.set(id, { name, kind, homepage, driver, notes: loadNotes(source, caseIds) });
  }
  const kinds = Object.keys(KINDS);
  return [...known]
    .map(([id, facts]) => ({ id, ...facts, columns: columnsOf(cells.get(id) ?? []), results: results.get(id) ?? [] }))
    .sort(
      (a, b) =>
        kinds.indexOf(a.kind) - kinds.indexOf(b.kind) || compareText(a.name.toLowerCase(), b.name.toLowerCase()),
    );
}

/** Those that a visitor sees first: the agents, desktop clients and the user's own that were tested, or where none was tested, all that were. */
export function firstShown(clients: SiteClient[]): SiteClient[] {
  const tested = clients.filter(({ columns }) => columns[0].version !== undefined);
  const choices = [tested.filter(({ kind }) => kind === 'agent' || kind === 'desktop' || kind === 'other'), tested];
  return choices.find(({ length }) => length > 0) ?? clients.filter(({ kind }) => kind === 'agent');
}

/** Why a cell is empty, where that is known. */
export function whyUntested(
  { driver, kind }: SiteClient,
  { profile, cells }: Column,
  feature: Feature,
): string | undefined {
  if (!feature.case) return undefined;
  if (kind === 'desktop')
    return whyNotOffered(feature.case) ?? 'It takes a person at the keyboard, and nobody has run it yet.';
  const obstacle = driver && obstacleFor(feature.case, driver, profile);
  if (obstacle || cells.size === 0) return obstacle;
  const { revisions, transports, unless, requires } = feature.case.test;
  const spoken = new Set([...cells.values()].flat().map(({ protocolVersion }) => protocolVersion));
  if (revisions?.every((each) => !spoken.has(each)))
    return `It is for ${revisions.join(', ')}, which the client was not seen to speak.`;
  if (unless && cells.get(unless)?.every(({ status }) => status === 'supported'))
    return `It applies only where ${unless} is not supported.`;
  const needed = requires ? cells.get(requires) : undefined;
  if (requires && needed?.every(({ status }) => status !== 'supported'))
    return unmetRequirement(requires, needed[0]?.status);
  const run = driver && transports?.every((each) => !driver.transports.includes(each));
  return run ? `The client is not run on ${transports?.join(' or ')}.` : undefined;
}
