import { z } from 'zod';
import { loadClients } from '../drivers/load.ts';
import { SERVER_NAME } from '../model/context.ts';
import type { Cell } from '../store/cells.ts';
import { preferOwn } from '../store/own.ts';
import { groupBy, unique } from '../util/collections.ts';

export const identitySchema = z.object({
  id: z.string(),
  name: z.string(),
  sends: z
    .array(z.string())
    .describe(
      "Each clientInfo.name that it sent of its own accord. A final * stands for the user's name for the server.",
    ),
  sendsVersion: z.boolean().describe('Whether clientInfo.version was always its real version.'),
  submitted: z.literal(true).optional().describe('Set where all this is known only from submitted results.'),
});

export type Identity = z.infer<typeof identitySchema>;

/** What each client's `clientInfo` tells. An SDK's is its application's, and some clients send the server's name. */
export function identitiesIn(cells: Cell[]): Identity[] {
  const sdks = new Set(loadClients().flatMap(({ id, driver }) => (driver.kind === 'sdk' ? id : [])));
  const ending = new RegExp(`(?<=\\W)${SERVER_NAME}$`);
  return [...groupBy(cells, ({ client }) => client.id)].map(([id, all]) => {
    const own = preferOwn(all);
    const [first = all[0]] = own;
    const told = sdks.has(id)
      ? []
      : own.filter(
          ({ clientInfo }) => clientInfo?.name && clientInfo.name !== SERVER_NAME && !clientInfo.name.endsWith('*'),
        );
    return {
      id,
      name: first.client.name,
      sends: unique(told.map(({ clientInfo }) => clientInfo?.name.replace(ending, '*') ?? '')).sort(),
      sendsVersion:
        told.length > 0 && told.every(({ client, clientInfo }) => clientInfo?.version === client.version.split('+')[0]),
      ...(first.submitted ? { submitted: true } : {}),
    };
  });
}
