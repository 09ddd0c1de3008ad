// All the runs of one installed server. It is done in the lab's process, or in a sealed one.

import { mapStrings } from '../../fixture-server/protocol/json.ts';
import { probe } from '../audit/probe.ts';
import { type AuditReport, reportOf } from '../audit/report.ts';
import { localPaths, privateUserName } from '../harness/privacy.ts';
import { redactor } from '../recording/redact.ts';
import { reportable } from '../recording/reduce.ts';
import { Workspace } from '../system/workspace.ts';
import { messageOf } from '../util/errors.ts';
import { loadHooks } from './hooks.ts';
import { type Bench, type Measurement, measure, type ServerUnderTest, withSuite } from './measure.ts';
import { STORED_CHARACTERS, summarise, type Unsigned } from './summary.ts';

export interface Job extends ServerUnderTest {
  repeat: number;
  audit: boolean;
  /** The folder that it was installed in. */
  installedIn: string;
}

export interface Done {
  result: Unsigned;
  warnings: string[];
}

/** In the default mode, and in a suite of its own, so that it changes no timing. */
function auditOf(bench: Bench, withKey: boolean, hide: (text: string) => string): Promise<AuditReport> {
  return withSuite(bench, async (prepared) => {
    const context = prepared.context(() => undefined);
    await bench.hooks.preConnect?.(context);
    try {
      const { traffic, ...report } = await reportOf(await probe(prepared.newConnection(withKey), 'default'));
      const cited = new Set(
        [...report.checks.flatMap(({ findings }) => findings), ...report.protocol].map(({ seq }) => seq),
      );
      const kept = traffic.flatMap((event) =>
        reportable([event], hide, cited.has(event.seq) ? undefined : STORED_CHARACTERS),
      );
      return { ...mapStrings(report, hide), traffic: kept };
    } finally {
      await Promise.resolve()
        .then(() => bench.hooks.postConnect?.(context))
        .catch(() => {});
    }
  });
}

export async function doJob(job: Job, signal: AbortSignal): Promise<Done> {
  const hooks = await loadHooks(job.adapter.hooksFile);
  const workspace = new Workspace();
  try {
    const bench = { ...job, hooks, workspace, signal };
    const hidePaths = redactor({
      paths: [...localPaths(), [job.installedIn, '<install>']],
      secrets: [],
      userName: privateUserName(),
    });
    // A server may join this path to one of its own.
    const hide = (text: string): string => hidePaths(text.replaceAll(workspace.root, '<run>'));
    const runs: [Measurement, ...Measurement[]] = [await measure(bench)];
    const [{ connection, usedKey }] = runs;
    const ready = connection.status === 'ready';
    while (ready && runs.length < job.repeat && !signal.aborted) runs.push(await measure(bench));
    const warnings = runs.flatMap((run) => run.warnings);
    const audit =
      ready && job.audit && !signal.aborted
        ? await auditOf(bench, usedKey, hide).catch(
            (error) => void warnings.push(`It was not audited: ${messageOf(error)}`),
          )
        : undefined;
    return { result: { ...summarise(job.adapter, runs, hide), audit: audit ?? null }, warnings };
  } finally {
    await workspace.close();
  }
}
