import type { Driver, SurfaceName } from '../../clients/_shared/driver.ts';
import type { Transport } from '../../fixture-server/protocol/revisions.ts';
import type { Case } from '../cases/schema.ts';
import type { ClientUnderTest } from '../harness/client-under-test.ts';
import type { Status } from '../judge/verdict.ts';
import type { Upstream } from '../model/live.ts';
import type { Head } from '../store/result.ts';
import { thisPlatform } from '../verdicts/new-result.ts';

/** One case on one transport and one surface. */
export interface TestSpec {
  case: Case;
  transport: Transport;
  surface: SurfaceName;
  timeoutMs: number;
  /** The status of the cell's last result, if it has one. */
  before?: Status | undefined;
  /** The stored status of the smoke case, where `missing` leaves that out of the run. */
  smokeBefore?: Status | undefined;
  /** Set where it runs only because another test requires it. Its result is stored, and is in no report. */
  unasked?: boolean | undefined;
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

function modelMode(driver: Driver | undefined, { upstream }: TestSpec): Head['model']['mode'] {
  if (driver && !driver.model) return 'none';
  return upstream ? 'live' : 'stand-in';
}

/** The fields that say which cell a test belongs to. */
export function coordinatesOf(
  { identity, profile, driver }: ClientIdentity,
  spec: TestSpec,
): Pick<Head, 'case' | 'client' | 'surface' | 'platform' | 'transport' | 'profile' | 'model'> {
  return {
    case: spec.case.id,
    client: identity,
    surface: spec.surface,
    platform: thisPlatform(),
    transport: spec.transport,
    profile,
    model: { mode: modelMode(driver, spec), name: null },
  };
}
