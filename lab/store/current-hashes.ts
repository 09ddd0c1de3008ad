import { experimentHash, judgingHash } from '../catalogue/hashes.ts';
import { loadCases } from '../catalogue/load.ts';
import { loadClient, loadClients, profilesOf } from '../drivers/load.ts';
import { remembered } from '../system/remembered.ts';
import { digestOf } from '../util/digest.ts';

/** The driver hash of every operator's result. Raise the number when a manual session could give other results. */
export const MANUAL_SESSION_HASH = digestOf({ sitting: 1 });

export interface CaseHashes {
  whole: string;
  experiment: string;
  judging: string;
}

/** Today's hashes of each case, by id, and of each driver, by id and profile. One that is not here is a user's own. */
export interface CurrentHashes {
  cases: Map<string, CaseHashes>;
  drivers: Map<string, string>;
  logins: Map<string, string | undefined>;
}

let builtIn: CurrentHashes | undefined;

function hashesOf(folder?: string): [string, CaseHashes][] {
  return loadCases({ folder }).map(({ id, hash, test }) => [
    id,
    { whole: hash, experiment: experimentHash(test), judging: judgingHash(test) },
  ]);
}

function readBuiltIn(): CurrentHashes {
  const clients = loadClients().flatMap((client) =>
    profilesOf(client).map((profile) => (profile === client.profile ? client : loadClient(client.id, profile))),
  );
  return {
    cases: new Map(hashesOf()),
    logins: new Map(clients.map(({ id, loginHash }) => [id, loginHash])),
    drivers: new Map(clients.map(({ id, profile, driverHash }) => [`${id} ${profile}`, driverHash])),
  };
}

/** The lab's own cases and drivers, which are read once, with the cases of the user's folder as they are now. */
export function currentHashes(casesDir?: string): CurrentHashes {
  builtIn ??= remembered('today', readBuiltIn);
  return casesDir === undefined ? builtIn : { ...builtIn, cases: new Map([...builtIn.cases, ...hashesOf(casesDir)]) };
}
