import picomatch from 'picomatch';
import type { Driver } from '../../clients/driver.ts';
import { TRANSPORTS, type Transport } from '../../fixture-server/revisions.ts';
import type { Case } from '../cases/schema.ts';
import type { Upstream } from '../model/live.ts';
import type { Head } from '../store/result.ts';
import type { Subject } from './subject.ts';

/** One case on one transport. */
export interface Trial {
  case: Case;
  transport: Transport;
  timeoutMs: number;
  /** Set for a live model. */
  upstream?: Upstream | undefined;
}

/** One test that is to run. */
export interface Planned extends Trial {
  subject: Subject;
}

/** What all the tests of one process have in common. */
export interface Conditions {
  results: string;
  run: string;
  jobs: number;
  sealed: boolean;
  modelName?: string | undefined;
}

/** The fields that say which cell a test belongs to. */
export function coordinatesOf(
  { identity, driver }: { identity: Head['client']; driver?: Driver | undefined },
  trial: Trial,
): Pick<Head, 'case' | 'client' | 'surface' | 'platform' | 'transport' | 'profile' | 'model'> {
  const mode = driver && !driver.model ? 'none' : trial.upstream ? 'live' : 'stand-in';
  return {
    case: trial.case.id,
    client: identity,
    surface: 'headless',
    platform: { os: process.platform, arch: process.arch, node: process.versions.node },
    transport: trial.transport,
    profile: 'default',
    model: { mode, name: null },
  };
}

/** The transports on which a case runs for a client, or in words why it does not apply. */
export function transportsFor(
  { id, test }: Case,
  driver: Driver | undefined,
  wanted: Transport | undefined,
): Transport[] | string {
  const elsewhere = driver?.notOffered.find(({ cases }) => picomatch.isMatch(id, cases));
  if (elsewhere) return elsewhere.reason;
  if (test.needs === 'model' && driver && !driver.model) return 'It needs a model, and the client has none.';
  const applies = test.transports ?? [...TRANSPORTS];
  if (wanted && !applies.includes(wanted)) return `It is not a case for ${wanted}.`;
  const candidates = wanted ? [wanted] : applies;
  const spoken = candidates.filter((transport) => (driver?.transports ?? ['stdio']).includes(transport));
  return spoken.length > 0 ? spoken.slice(0, 1) : `The client is not run on ${candidates.join(' or ')}.`;
}
