// The hashes that the cases and drivers have now. A file is read only when a stored result asks about it.

import type { Case } from '../cases/schema.ts';
import { experimentHash, judgingHash } from '../catalogue/hashes.ts';
import { caseFiles, loadCase, loadCases } from '../catalogue/load.ts';
import { type Client, clientIds, DEFAULT_PROFILE, loadClient, profilesOf } from '../drivers/load.ts';
import { cached } from '../util/collections.ts';
import { digestOf } from '../util/digest.ts';
import { compareVersions, UNKNOWN_VERSION } from '../util/versions.ts';

/** The driver hash of every operator's result. Raise the number when a manual session could give other results. */
export const MANUAL_SESSION_HASH = digestOf({ sitting: 1 });

export interface CurrentCase {
  definition: Case;
  experimentHash: string;
  judgingHash: string;
}

function withHashes(definition: Case): CurrentCase {
  return { definition, experimentHash: experimentHash(definition.test), judgingHash: judgingHash(definition.test) };
}

const builtInFiles = cached(caseFiles);

const builtInCase = cached((id: string): CurrentCase | undefined => {
  const file = builtInFiles(undefined).get(id);
  return file === undefined ? undefined : withHashes(loadCase(id, file));
});

const profilesOfClient = cached((id: string): Client[] => {
  if (!clientIds().includes(id)) return [];
  const plain = loadClient(id);
  return profilesOf(plain).map((profile) => (profile === DEFAULT_PROFILE ? plain : loadClient(id, profile)));
});

/** One of the lab's own clients. Undefined for a user's own, and for a profile that the driver no longer has. */
export function currentClient(id: string, profile: string = DEFAULT_PROFILE): Client | undefined {
  return profilesOfClient(id).find((client) => client.profile === profile);
}

/** The newest release that a client's driver knows of, where that is later than this version. */
export function releaseAfter({ id, version }: { id: string; version: string }): string | undefined {
  const newest = currentClient(id)?.driver.newest?.version;
  return newest && version !== UNKNOWN_VERSION && compareVersions(version, newest) < 0 ? newest : undefined;
}

/** The lab's own cases, and in place of any with the same id those of a user's folder. */
export class CurrentCases {
  readonly #own: Map<string, CurrentCase>;

  constructor(casesDir: string | undefined) {
    const own = casesDir === undefined ? [] : loadCases({ folder: casesDir });
    this.#own = new Map(own.map((each) => [each.id, withHashes(each)]));
  }

  ids(): string[] {
    return [...builtInFiles(undefined).keys(), ...this.#own.keys()];
  }

  /** Undefined for a case that is known only from its results. */
  get(id: string): CurrentCase | undefined {
    return this.#own.get(id) ?? builtInCase(id);
  }
}
