import { type AccessOptions, withConnection } from '../connect/access.ts';
import type { Mode } from '../connect/safety.ts';
import { probe } from './probe.ts';
import { type AuditReport, reportOf } from './report.ts';

/** With the default timeout, this leaves time to stop the server and report within a minute. */
const TIMEOUTS = 5;

export interface AuditOptions extends AccessOptions {
  /** Which tools may run. */
  mode?: Mode | undefined;
}

/**
 * Tests a server, and scores it. Whatever the server does is in the report.
 * @throws UsageError where no server is named, or it cannot be started.
 */
export function audit(options: AuditOptions): Promise<AuditReport> {
  return withConnection(
    options,
    async (connection) => reportOf(await probe(connection, options.mode ?? 'default')),
    TIMEOUTS,
  );
}
