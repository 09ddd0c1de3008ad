// When a test is run a second time. Both results are stored.
import type { Status } from '../judge/verdict.ts';

export interface FirstTry {
  /** Undefined where the test got no result: it did not apply, or was interrupted. */
  status: Status | undefined;
  /** The status of the cell's last stored result. */
  before: Status | undefined;
  /** False for a user's own command. */
  hasDriver: boolean;
  /** Whether the user asked that a command's failed test be run again. */
  retryAsked: boolean;
}

/** A user's own command is run exactly as asked. A client with a driver is given the benefit of the doubt. */
export function needsSecondTry({ status, before, hasDriver, retryAsked }: FirstTry): boolean {
  if (status === undefined) return false;
  const testFailed = status === 'test-failed';
  if (!hasDriver) return retryAsked && testFailed;
  const verdictChanged = before !== undefined && status !== before;
  return testFailed || verdictChanged;
}
