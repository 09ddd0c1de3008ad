import type { Case } from '../../cases/schema.ts';
import { caseFiles, loadCase } from '../../catalogue/load.ts';
import { JUDGE_VERSION } from '../../judge/versions.ts';
import { renderJunit } from '../../report/junit.ts';
import { renderMarkdown } from '../../report/markdown.ts';
import { replaceFile } from '../../system/files.ts';
import { checkOutput } from '../../system/outputs.ts';
import { UsageError } from '../../util/errors.ts';
import { chosenCases, chosenClients, type RunOptions } from '../options.ts';
import { type RunReport, runCases } from '../run.ts';
import { type Baseline, readBaseline } from './baseline.ts';
import type { Tests } from './excuses.ts';
import { cellsOfRun, type Gate, gate, runProblems } from './gate.ts';
import { type Definitions, presentRun } from './present.ts';
import { cellsOfAllShards } from './shards.ts';
import { ruledOut, unknownCases } from './unplanned.ts';
import { updateBaseline } from './update.ts';
import { failsGate } from './wording.ts';
import { refusals } from './working.ts';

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
  /** With `updateBaseline`, against the baseline as it was before, and its problems are what stopped the update. */
  gate: Gate;
  /** Whether the baseline was written. A run that was cut short, or in which a client did not work, changes nothing. */
  updated: boolean;
  cases: Definitions;
}

/** After an upgrade of the judge, an update has to know the cases of the entries that it does not run, too. */
function testsFor(chosen: Case[], baseline: Baseline | undefined, options: GateOptions): Tests {
  const tests = new Map(chosen.map(({ id, test }) => [id, test]));
  const upgrades = options.updateBaseline && (baseline?.judge ?? JUDGE_VERSION) < JUDGE_VERSION;
  if (!upgrades) return tests;
  const named = new Set(Object.values(baseline?.clients ?? {}).flatMap((byCase) => Object.keys(byCase ?? {})));
  for (const [id, file] of caseFiles(options.casesDir)) {
    if (named.has(id) && !tests.has(id)) tests.set(id, loadCase(id, file).test);
  }
  return tests;
}

/** An update mends whatever is wrong with the old baseline, so only what is wrong with the run stands in its way. */
function beforeUpdate({ cells }: Gate, report: RunReport): Gate {
  const ofRun = runProblems(report);
  const problems = ofRun.length > 0 ? ofRun : refusals(cellsOfRun(report));
  return { cells, problems, passed: problems.length === 0 && !cells.some(failsGate) };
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
  const baseline = file === undefined ? undefined : readBaseline(file, update);
  for (const warning of file && baseline ? unknownCases(file, baseline, options) : []) options.onWarning?.(warning);
  const chosen = chosenCases(options);
  const tests = testsFor(chosen, baseline, options);
  const ran = await runCases(chosen, { retry: file !== undefined, ...options });
  // The cells that are in no plan fall to the first shard.
  const unplanned = baseline && (options.shard?.index ?? 1) === 1 ? ruledOut(baseline, options, chosen) : [];
  const report = { ...ran, unjudged: [...ran.unjudged, ...unplanned] };

  const scope = { tests, allShards: baseline && cellsOfAllShards(options, chosen) };
  const held = gate(report, baseline, process.platform, scope);
  const found = update ? beforeUpdate(held, report) : held;
  const updated = update && file !== undefined && found.problems.length === 0;
  if (updated) updateBaseline(file, report, process.platform, tests);
  const wanted = (file ?? junit ?? summary) !== undefined;
  const cases = new Map((wanted ? chosen : []).map((each) => [each.id, each]));
  const reported = updated ? gate(report, readBaseline(file), process.platform, scope) : found;
  if (junit !== undefined) replaceFile(junit, [renderJunit(presentRun(reported, cases))]);
  if (summary !== undefined) replaceFile(summary, [`${renderMarkdown(presentRun(reported, cases), 2)}\n`]);
  return { ...report, gate: found, updated, cases };
}
