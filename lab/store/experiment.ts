// An experiment is all that was done to a client. Each part has a hash of its own, so that a stale cell can say why.

import { HARNESS_REVISIONS, type HarnessPart, harnessPartsIn } from '../model/revisions.ts';
import { digestOf } from '../util/digest.ts';
import type { Equivalence } from './amendments.ts';
import { currentClient, MANUAL_SESSION_HASH } from './current-hashes.ts';
import type { Summary } from './result.ts';

export interface ExperimentPart {
  name: 'case' | 'driver' | 'console' | 'login' | HarnessPart;
  /** Its hash when the test ran. */
  was: string;
  /** Its hash today. A user's own case or driver is not known, and so counts as unchanged. */
  is: string;
}

const PART_NAMES: Record<ExperimentPart['name'], string> = {
  case: 'what the case serves or asks',
  driver: "the client's driver",
  console: "the operator's console",
  login: 'how the driver signs in',
  policy: 'how the stand-in model answers',
  capture: "what is kept of the model's requests",
  prompts: 'the wording of the prompt',
};

function harnessHash(part: HarnessPart, revision: number): string {
  return digestOf({ [part]: revision });
}

/** The parts that are the same for every case of a client: its driver, and the lab's harness around it. */
export function setupParts(result: Summary): ExperimentPart[] {
  const { client, profile, surface, loginHash, harness } = result;
  const was = client.driverHash;
  const parts: ExperimentPart[] = [
    surface === 'operator'
      ? { name: 'console', was, is: MANUAL_SESSION_HASH }
      : { name: 'driver', was, is: currentClient(client.id, profile)?.driverHash ?? was },
  ];
  if (loginHash) {
    const builtIn = currentClient(client.id);
    const is = builtIn ? (builtIn.loginHash ?? '') : loginHash;
    parts.push({ name: 'login', was: loginHash, is });
  }
  for (const name of harnessPartsIn(result))
    parts.push({ name, was: harnessHash(name, harness?.[name] ?? 1), is: harnessHash(name, HARNESS_REVISIONS[name]) });
  return parts;
}

export function partInWords({ name }: ExperimentPart): string {
  return PART_NAMES[name];
}

export function staleReason(changed: ExperimentPart[]): string {
  return `Changed since it was run: ${changed.map(partInWords).join('; ')}.`;
}

/** Hashes that were declared to mean the same. Equivalence goes both ways, and along chains. */
export class EquivalentHashes {
  readonly #next = new Map<string, string>();

  constructor(records: Pick<Equivalence, 'from' | 'to'>[]) {
    for (const record of records) {
      const [from, to] = [this.resolve(record.from), this.resolve(record.to)];
      if (from !== to) this.#next.set(from, to);
    }
  }

  /** The one hash that stands for all that are equivalent to this one. */
  resolve(hash: string): string {
    const next = this.#next.get(hash);
    return next === undefined ? hash : this.resolve(next);
  }

  same(a: string, b: string): boolean {
    return a === b || this.resolve(a) === this.resolve(b);
  }
}
