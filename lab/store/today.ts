import { loadCases } from '../cases/load.ts';
import { loadClients } from '../drivers/load.ts';
import type { Today } from './cells.ts';

/** The lab's own cases and drivers as they are now, with the cases of the user's folder if there is one. */
export function today(casesDir?: string): Today {
  const cases = [...loadCases(), ...(casesDir === undefined ? [] : loadCases({ folder: casesDir }))];
  return {
    cases: new Map(cases.map(({ id, hash }) => [id, hash])),
    drivers: new Map(loadClients().map(({ id, driverHash }) => [id, driverHash])),
  };
}
