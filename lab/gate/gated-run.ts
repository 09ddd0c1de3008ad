import { existsSync } from 'node:fs';
import { UsageError } from '../errors.ts';
import { checkOutput } from '../outputs.ts';
import { chosenCases, chosenClients, type RunOptions } from '../run/options.ts';
import { type RunReport, runCases } from '../run/run.ts';
import { replaceFile } from '../store/files.ts';
import { readBaseline } from './baseline.ts';
import { type Gate, gate } from './gate.ts';
import { type Definitions, junitReport, markdownSummary } from './reports.ts';
import { ruledOut, unknownCases } from './unplanned.ts';
import { updateBaseline } from './update.ts';

export interface GateOptions extends RunOptions {
  /** The file to hold the run against. */
  baseline?: string | undefined;
  /** Writes what the run found into that file, in place of failing on it. */
  updateBaseline?: boolean | undefined;
  /** Files to write the reports to. */
  junit?: string | undefined;
  summary?: string | undefined;
}

export interface GatedReport extends RunReport {
  /** With `updateBaseline`, against the baseline as it was before. */
  gate: Gate;
  /** Whether the baseline was written. A run that was cut short, or could not start its client, changes nothing. */
  updated: boolean;
  cases: Definitions;
}

/** A run, held against a baseline if there is one, with its reports. A file that is wrong is found before anything runs. */
export async function runGate(options: GateOptions): Promise<GatedReport> {
  const { baseline: file, updateBaseline: update = false, junit, summary } = options;
  if (update && file === undefined) throw new UsageError('--update-baseline needs --baseline FILE.');
  if (update && options.shard)
    throw new UsageError(
      'Each shard would write a baseline of its own, so --update-baseline does not go with --shard.',
    );
  checkOutput('--update-baseline', update ? file : undefined);
  checkOutput('--junit', junit);
  checkOutput('--summary', summary);
  if (file !== undefined) {
    if (options.missing) throw new UsageError('A gate runs every test, so --missing does not go with a baseline.');
    const clients = chosenClients(options).map(({ client }) => `${client.id} ${client.profile}`);
    if (new Set(clients).size < clients.length)
      throw new UsageError(
        'A baseline names no version, so it holds one version of a client at a time. "mcp-lab diff" compares two.',
      );
  }
  const baseline = file === undefined ? undefined : update && !existsSync(file) ? {} : readBaseline(file);
  for (const warning of file && baseline ? unknownCases(file, baseline, options) : []) options.onWarning?.(warning);
  const chosen = chosenCases(options);
  const ran = await runCases(chosen, { retry: file !== undefined, ...options });
  // The cells that are in no plan fall to the first shard.
  const unplanned = baseline && (options.shard?.index ?? 1) === 1 ? ruledOut(baseline, options, chosen) : [];
  const report = { ...ran, unjudged: [...ran.unjudged, ...unplanned] };

  const found = gate(report, baseline);
  const updated = update && file !== undefined && found.problems.length === 0;
  if (updated) updateBaseline(file, report);
  const wanted = (file ?? junit ?? summary) !== undefined;
  const cases = new Map((wanted ? chosen : []).map((each) => [each.id, each]));
  const reported = updated ? gate(report, readBaseline(file)) : found;
  if (junit !== undefined) replaceFile(junit, [junitReport(reported, cases)]);
  if (summary !== undefined) replaceFile(summary, [markdownSummary(reported, cases)]);
  return { ...report, gate: found, updated, cases };
}
