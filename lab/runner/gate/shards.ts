// A shard's report holds only its own part, and whether a baseline guards a client is a question about the whole run.
import type { Case } from '../../cases/schema.ts';
import { commandClient } from '../../harness/client-under-test.ts';
import { transportsFor } from '../applicability.ts';
import { chosenClients, type RunOptions } from '../options.ts';
import type { PlannedCell } from './coverage.ts';

/** The cells that a run's shards have between them. Undefined where the run is not split. */
export function cellsOfAllShards(options: RunOptions, chosen: Case[]): PlannedCell[] | undefined {
  if ((options.shard?.count ?? 1) === 1) return undefined;
  const command = options.command && commandClient(options.command);
  const clients = [
    ...chosenClients(options).map(({ client }) => client),
    ...(command ? [{ id: command.identity.id, profile: command.profile }] : []),
  ];
  return clients.flatMap((client) =>
    chosen.flatMap((each) => {
      const transports = transportsFor(each, client, options);
      if (typeof transports === 'string') return [];
      const place = { client: client.id, profile: client.profile, case: each.id, caseHash: each.hash };
      return transports.map((transport) => ({ ...place, transport }));
    }),
  );
}
