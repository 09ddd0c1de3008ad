import { existsSync, realpathSync } from 'node:fs';
import { dirname } from 'node:path';
import { quote } from 'shell-quote';
import type { Transport } from '../../../fixture-server/protocol/revisions.ts';
import { exportResults } from '../../publish/export.ts';
import { printReport } from '../../report/print-report.ts';
import { note, print, printJson } from '../../report/terminal.ts';
import { type GateOptions, runGate } from '../../runner/gate/gated-run.ts';
import { presentGate } from '../../runner/gate/present.ts';
import type { RunOptions } from '../../runner/options.ts';
import type { Shard } from '../../runner/shard.ts';
import type { Project } from '../../runner/vendor/project.ts';
import { cellsOf } from '../../store/cells.ts';
import { DEFAULT_RESULTS, folderExists } from '../../store/layout.ts';
import { PACKAGE_ROOT } from '../../system/paths.ts';
import { UsageError } from '../../util/errors.ts';
import { plural } from '../../util/text.ts';
import { type CommonFlags, storeOptions } from '../answer.ts';
import { EXIT } from '../exit.ts';
import { interruption } from '../interrupt.ts';
import { printMatrix } from '../matrix-table.ts';
import { ProgressReport } from '../progress.ts';
import { variablesOf } from '../variables.ts';

interface Flags extends CommonFlags {
  client?: string[];
  profile?: string[];
  clientPath?: string;
  command?: string;
  name?: string;
  env?: string[];
  case?: string[];
  all?: boolean;
  slow?: boolean;
  transport?: Transport;
  missing?: boolean;
  shard?: Shard;
  repeat?: number;
  jobs?: number;
  timeout?: number;
  model?: 'stand-in' | 'live';
  modelUrl?: string;
  modelName?: string;
  out?: string;
  baseline?: string | false;
  updateBaseline?: boolean | string;
  junit?: string;
  summary?: string;
  project?: string;
  loaded?: Project;
}

function optionsOf({ command: line, name, env, model, modelUrl, modelName, ...flags }: Flags): RunOptions {
  if (line === undefined && (name !== undefined || env)) throw new UsageError('--name and --env go with --command.');
  if (model !== 'live' && (modelUrl ?? modelName) !== undefined)
    throw new UsageError('--model-url and --model-name go with --model live.');
  const [, id, version] = /^([^@]*)(?:@(.+))?$/s.exec(name ?? 'command') ?? ['', name];
  const { all, slow, transport, missing, shard, repeat, jobs, results } = flags;
  return {
    all,
    slow,
    transport,
    missing,
    shard,
    repeat,
    jobs,
    results,
    clients: flags.client,
    profiles: flags.profile,
    clientPath: flags.clientPath,
    command: line === undefined ? undefined : { line, id, version, env: variablesOf(env) },
    cases: flags.case,
    casesDir: flags.cases,
    timeoutSeconds: flags.timeout,
    live: model === 'live' ? { url: modelUrl, modelName } : undefined,
  };
}

/** A flag wins over the project file. The file's cases, options and baseline are for its own client alone. */
function withProject(flags: Flags): GateOptions {
  const { loaded: project, baseline, updateBaseline, junit, summary } = flags;
  const file = typeof updateBaseline === 'string' ? updateBaseline : baseline || undefined;
  const given: GateOptions = {
    ...optionsOf(flags),
    baseline: file,
    updateBaseline: Boolean(updateBaseline),
    junit,
    summary,
  };
  if (!project) return given;
  const named = flags.command !== undefined || flags.client !== undefined;
  const others = flags.command !== undefined || flags.client?.some((each) => each.split('@')[0] !== project.id);
  if (others && project.id !== undefined) return { ...given, own: project.options.own };
  const usual: GateOptions = { ...project.options, junit: project.junit, summary: project.summary };
  if (baseline !== false && !flags.missing) usual.baseline = project.baseline;
  if (flags.all) usual.cases = undefined;
  if (named && usual.command) given.clients = undefined;
  if (flags.client?.some((each) => each.includes('@'))) usual.clientPath = undefined;
  if (flags.clientPath !== undefined && usual.clients) usual.clients = [project.id as string];
  return { ...usual, ...Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined)) };
}

function checkOut({ shard, out }: Flags): void {
  if (shard && out !== undefined && existsSync(dirname(out)) && realpathSync(dirname(out)) === PACKAGE_ROOT)
    throw new UsageError(
      `--out ${out} would replace the lab's matrix.json, by which the shards are split. Export once they have all run.`,
    );
}

/** The command that prints a result of this run, as it can be pasted. In a clone, `mcp-lab` is not on the PATH. */
function showCommand(id: string, { results, project, loaded }: Flags): string {
  const { npm_package_name: name, npm_lifecycle_event: script } = process.env;
  const throughNpm = name === 'mcp-compat-lab' && (script === 'start' || script === 'mcp-lab');
  const command = `${throughNpm ? 'npm run -s mcp-lab --' : 'mcp-lab'} show ${id}`;
  const foundUnasked = results === undefined || (project === undefined && results === loaded?.results);
  if (foundUnasked) return command;
  return `${command} --results ${process.platform === 'win32' ? `"${results}"` : quote([results])}`;
}

export async function runCommand(flags: Flags): Promise<void> {
  checkOut(flags);
  const progress = new ProgressReport();
  const options = withProject(flags);
  const report = await runGate({
    ...options,
    signal: interruption(),
    onWarning: (message) => progress.warn(message),
    onEvent(event) {
      progress.clear();
      if (flags.json && event.type === 'result') printJson(event.result);
      progress.take(event);
    },
  }).finally(() => progress.finish());

  const [first] = report.results;
  if (first && !flags.json && options.baseline === undefined) {
    print();
    printMatrix(cellsOf(report.results));
    print();
  }
  if (report.interrupted) note('Interrupted. The tests that were running have no result.');
  if (first) {
    note(
      `Stored ${plural(report.results.length, 'result')} in ${flags.results ?? DEFAULT_RESULTS}. To see the evidence for one: ${showCommand(first.id, flags)}`,
    );
  } else if (!report.interrupted && report.failedInstalls.length === 0) {
    const complete = flags.missing && report.skipped.length === 0;
    const nothing = flags.shard ? 'Nothing to run in this shard' : 'Nothing to run';
    note(complete ? `${nothing}: every cell that applies has a current result.` : `${nothing}.`);
  }
  // Another folder's results must not replace the working folder's compat.json unasked, nor a shard the durations of the next.
  const exports = flags.out !== undefined || (flags.results === undefined && !flags.shard);
  if (exports && folderExists(flags.results ?? DEFAULT_RESULTS)) {
    const { files } = exportResults({ ...storeOptions(flags), out: flags.out });
    note(`Wrote ${files.join(' and ')}.`);
  }
  if (options.baseline !== undefined) {
    note();
    const verdict = presentGate(report.gate, {
      cases: report.cases,
      updated: report.updated,
      file: options.baseline,
      updating: Boolean(options.updateBaseline),
      show: (id) => showCommand(id, flags),
    });
    printReport(verdict, flags.json ? process.stderr : process.stdout);
  }
  if (report.gate.passed === false && !report.updated) process.exitCode = EXIT.gate;
  if (report.interrupted) process.exitCode = EXIT.interrupted;
  else if (report.failedInstalls.length > 0) process.exitCode = EXIT.failed;
}
