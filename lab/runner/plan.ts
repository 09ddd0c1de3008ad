import type { Driver } from '../../clients/_shared/driver.ts';
import type { Transport } from '../../fixture-server/protocol/revisions.ts';
import type { Case } from '../cases/schema.ts';
import type { ClientUnderTest } from '../harness/client-under-test.ts';
import type { Status } from '../judge/verdict.ts';
import type { Upstream } from '../model/live.ts';
import type { Head } from '../store/result.ts';

/** One case on one transport. */
export interface TestSpec {
  case: Case;
  transport: Transport;
  timeoutMs: number;
  /** The status of the cell's last result, if it has one. */
  before?: Status | undefined;
  /** Set for a live model. */
  upstream?: Upstream | undefined;
}

/** One test that is to run. */
export interface PlannedTest extends TestSpec {
  subject: ClientUnderTest;
}

/** What all the tests of one process have in common. */
export interface RunConfig {
  results: string;
  run: string;
  jobs: number;
  sealed: boolean;
  /** The case that shows whether a client works at all. */
  smokeCase?: string | undefined;
  /** Whether a command is run once more where its test failed. */
  retry?: boolean | undefined;
  modelName?: string | undefined;
}

export interface ClientIdentity {
  identity: Head['client'];
  profile: string;
  driver?: Driver | undefined;
}

/** The fields that say which cell a test belongs to. */
export function coordinatesOf(
  { identity, profile, driver }: ClientIdentity,
  spec: TestSpec,
): Pick<Head, 'case' | 'client' | 'surface' | 'platform' | 'transport' | 'profile' | 'model'> {
  const mode = driver && !driver.model ? 'none' : spec.upstream ? 'live' : 'stand-in';
  return {
    case: spec.case.id,
    client: identity,
    surface: driver?.surface ?? 'headless',
    platform: { os: process.platform, arch: process.arch, node: process.versions.node },
    transport: spec.transport,
    profile,
    model: { mode, name: null },
  };
}
