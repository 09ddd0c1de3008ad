import type { Transport } from '../../../fixture-server/revisions.ts';
import { UsageError } from '../../errors.ts';
import type { RunOptions } from '../../run/options.ts';
import { run } from '../../run/run.ts';
import { cellsOf } from '../../store/cells.ts';
import { exportResults } from '../../store/export.ts';
import { DEFAULT_RESULTS, folderExists } from '../../store/layout.ts';
import { plural } from '../../text.ts';
import { EXIT } from '../exit.ts';
import { printMatrix } from '../matrix-table.ts';
import { ProgressReport } from '../progress.ts';
import { note, print, printJson, warn } from '../terminal.ts';

interface Flags {
  client?: string[];
  profile?: string[];
  clientPath?: string;
  command?: string;
  name?: string;
  env?: string[];
  case?: string[];
  cases?: string;
  all?: boolean;
  slow?: boolean;
  transport?: Transport;
  missing?: boolean;
  repeat?: number;
  jobs?: number;
  timeout?: number;
  model?: 'stand-in' | 'live';
  modelUrl?: string;
  modelName?: string;
  results?: string;
  out?: string;
  json?: boolean;
}

function variable(text: string): [string, string] {
  const [, name, given] = /^(\w+)(?:=(.*))?$/s.exec(text) ?? [];
  if (!name) throw new UsageError('--env takes NAME or NAME=VALUE.');
  const value = given ?? process.env[name];
  if (value === undefined) throw new UsageError(`--env ${name}: that variable is not set.`);
  return [name, value];
}

function optionsOf({ command: line, name, env, model, modelUrl, modelName, ...flags }: Flags): RunOptions {
  if (line === undefined && (name !== undefined || env)) throw new UsageError('--name and --env go with --command.');
  if (model !== 'live' && (modelUrl ?? modelName) !== undefined)
    throw new UsageError('--model-url and --model-name go with --model live.');
  const [, id, version] = /^([^@]*)(?:@(.+))?$/s.exec(name ?? 'command') ?? ['', name];
  const { all, slow, transport, missing, repeat, jobs, results } = flags;
  return {
    all,
    slow,
    transport,
    missing,
    repeat,
    jobs,
    results,
    clients: flags.client,
    profiles: flags.profile,
    clientPath: flags.clientPath,
    command: line === undefined ? undefined : { line, id, version, env: Object.fromEntries((env ?? []).map(variable)) },
    cases: flags.case,
    casesDir: flags.cases,
    timeoutSeconds: flags.timeout,
    live: model === 'live' ? { url: modelUrl, modelName } : undefined,
  };
}

export async function runCommand(flags: Flags): Promise<void> {
  const interrupt = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) process.on(signal, () => interrupt.abort());
  const progress = new ProgressReport();
  const report = await run({
    ...optionsOf(flags),
    signal: interrupt.signal,
    onWarning: warn,
    onEvent(event) {
      progress.clear();
      if (flags.json && event.type === 'result') printJson(event.result);
      progress.take(event);
    },
  }).finally(() => progress.finish());

  const [first] = report.results;
  if (first && !flags.json) {
    print();
    printMatrix(cellsOf(report.results));
    print();
  }
  if (report.interrupted) note('Interrupted. The tests that were running have no result.');
  if (first) {
    const where = flags.results === undefined ? '' : ` --results ${flags.results}`;
    note(
      `Stored ${plural(report.results.length, 'result')} in ${flags.results ?? DEFAULT_RESULTS}. To see the evidence for one: mcp-lab show ${first.id}${where}`,
    );
  } else if (!report.interrupted && report.failedInstalls.length === 0) {
    note(flags.missing ? 'Nothing to run: every cell that applies has a current result.' : 'Nothing to run.');
  }
  // Another folder's results must not replace the working folder's compat.json unasked.
  if ((flags.out !== undefined || flags.results === undefined) && folderExists(flags.results ?? DEFAULT_RESULTS)) {
    const { files } = exportResults({ results: flags.results, out: flags.out, casesDir: flags.cases, onWarning: warn });
    note(`Wrote ${files.join(' and ')}.`);
  }
  if (report.interrupted) process.exitCode = EXIT.interrupted;
  else if (report.failedInstalls.length > 0) process.exitCode = EXIT.failed;
}
