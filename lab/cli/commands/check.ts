import { isObject, type JsonObject, tryParse } from '../../../fixture-server/protocol/json.ts';
import { gateOf, readBaseline, writeBaseline } from '../../check/baseline.ts';
import { check } from '../../check/check.ts';
import { presentCheck, presentCheckGate } from '../../check/present.ts';
import { renderJunit } from '../../report/junit.ts';
import { printReport } from '../../report/print-report.ts';
import { dim, note, printJson } from '../../report/terminal.ts';
import { replaceFile } from '../../system/files.ts';
import { UsageError } from '../../util/errors.ts';
import { EXIT } from '../exit.ts';
import { accessOf, type ServerFlags } from '../server-flags.ts';

interface Flags extends ServerFlags {
  client?: string[];
  call?: string;
  with?: string;
  static?: boolean;
  jobs?: number;
  baseline?: string;
  updateBaseline?: boolean | string;
  html?: string;
  junit?: string;
  json?: boolean;
}

function inputsOf({ call, with: text }: Flags): JsonObject | undefined {
  if (text === undefined) return undefined;
  if (call === undefined) throw new UsageError('--with goes with --call.');
  const inputs = tryParse(text);
  if (!isObject(inputs)) throw new UsageError(`--with takes a JSON object, such as '{"city":"Oslo"}'.`);
  return inputs;
}

export async function checkCommand(url: string | undefined, flags: Flags): Promise<void> {
  const { html, junit, json, updateBaseline, jobs } = flags;
  const file = typeof updateBaseline === 'string' ? updateBaseline : flags.baseline;
  if (updateBaseline && file === undefined) throw new UsageError('--update-baseline needs a file, or --baseline.');
  const accepted = file === undefined ? undefined : readBaseline(file, Boolean(updateBaseline));
  const [access, inputs] = [accessOf(url, flags), inputsOf(flags)];
  const report = await check({
    ...access,
    jobs,
    clients: flags.client,
    static: flags.static,
    call: flags.call === undefined ? undefined : { tool: flags.call, inputs },
    onStart: (client, step) => note(dim(`${step === 'install' ? 'Installing' : 'Running'} ${client}.`)),
  });
  const gate = accepted && gateOf(report, accepted);
  // An update accepts all that was found, so no test fails.
  const presented = presentCheck(report, updateBaseline ? { fresh: [], gone: [] } : gate);
  if (json) printJson(report);
  else printReport(presented);
  if (html !== undefined) {
    const { renderHtml } = await import('../../report/html/report.tsx');
    replaceFile(html, [renderHtml(presented, report.date)]);
  }
  if (junit !== undefined) replaceFile(junit, [renderJunit(presented)]);
  if (html ?? junit) note(`Wrote ${[html, junit].filter(Boolean).join(' and ')}.`);
  else if (!json && !report.prediction)
    note('--html FILE or --json has every finding, each difference, and the recordings.');

  if (access.signal?.aborted) process.exitCode = EXIT.interrupted;
  else if (report.clients.some(({ inconclusive, connected }) => inconclusive && (gate || !connected)))
    process.exitCode = EXIT.failed;
  if (!gate || file === undefined || access.signal?.aborted) return;
  if (updateBaseline) {
    writeBaseline(file, gate);
    return note(`Wrote ${file}.`);
  }
  printReport(presentCheckGate(gate, file), json ? process.stderr : process.stdout);
  if (gate.fresh.length + gate.gone.length > 0) process.exitCode = EXIT.gate;
}
