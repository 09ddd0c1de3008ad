// The entries of a baseline that a run never comes to, and that would otherwise guard nothing unnoticed.
import type { Transport } from '../../../fixture-server/protocol/revisions.ts';
import type { Case } from '../../cases/schema.ts';
import { caseFiles } from '../../catalogue/load.ts';
import { placeIn } from '../../system/yaml-file.ts';
import { suggestion } from '../../util/errors.ts';
import { isRequested, transportsFor } from '../applicability.ts';
import { chosenCases, chosenClients, type RunOptions } from '../options.ts';
import type { Unjudged } from '../run.ts';
import { type Baseline, entriesOf } from './baseline.ts';

/**
 * The chosen cells that have an entry, and that the vendor's own driver now rules out, as by dropping a transport. One of
 * the lab's drivers may change with the lab, which must break no build.
 */
export function ruledOut(baseline: Baseline, options: RunOptions, chosen: Case[] = chosenCases(options)): Unjudged[] {
  const own = chosenClients(options).filter(({ client }) => client.id === options.own?.id);
  const cases = chosen.filter((each) => isRequested(each, options));
  return own.flatMap(({ client }) =>
    cases.flatMap((each) => {
      const place = { client: client.id, profile: client.profile, case: each.id };
      const held = Object.keys(entriesOf(baseline, place)[each.id] ?? {}) as Transport[];
      return held.flatMap((transport) => {
        if ((options.transport ?? transport) !== transport) return [];
        const inapplicable = transportsFor(each, client, { ...options, transport });
        return typeof inapplicable === 'string' ? [{ ...place, transport, caseHash: each.hash, inapplicable }] : [];
      });
    }),
  );
}

/** A warning for each key that names no case. It is no error, since a newer lab may have dropped the case. */
export function unknownCases(file: string, { clients }: Baseline, { casesDir }: RunOptions): string[] {
  const known = [...caseFiles(casesDir).keys()];
  return Object.entries(clients ?? {}).flatMap(([client, byCase]) =>
    Object.keys(byCase ?? {})
      .filter((id) => !known.includes(id))
      .map(
        (id) =>
          `${placeIn(file, ['clients', client, id])}: ${client}: there is no case "${id}", so its entry guards nothing.${suggestion(id, known)}`,
      ),
  );
}
