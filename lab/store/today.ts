import { loadCases } from '../cases/load.ts';
import { loadClient, loadClients, profilesOf } from '../drivers/load.ts';
import type { Today } from './cells.ts';

/** The lab's own cases and drivers as they are now, with the cases of the user's folder if there is one. */
export function today(casesDir?: string): Today {
  const cases = [...loadCases(), ...(casesDir === undefined ? [] : loadCases({ folder: casesDir }))];
  const clients = loadClients().flatMap((client) =>
    profilesOf(client).map((profile) => (profile === client.profile ? client : loadClient(client.id, profile))),
  );
  return {
    cases: new Map(cases.map(({ id, hash }) => [id, hash])),
    drivers: new Map(clients.map(({ id, profile, driverHash }) => [`${id} ${profile}`, driverHash])),
  };
}
