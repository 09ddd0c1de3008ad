// The commands that look after the published record.
import { unique } from '../../collections.ts';
import { exportResults } from '../../store/export.ts';
import { type ImportReport, importResults } from '../../store/import.ts';
import { retract } from '../../store/queries.ts';
import { type Verification, verify } from '../../store/verify.ts';
import { clip, plural, thousands } from '../../text.ts';
import { EXIT } from '../exit.ts';
import { beFrugal } from '../frugal.ts';
import { print, printJson, warn } from '../terminal.ts';

interface Flags {
  cases?: string;
  results?: string;
  json?: boolean;
}

export function exportCommand({ results, out, cases, json }: Flags & { out?: string }): void {
  beFrugal();
  const written = exportResults({ results, out, casesDir: cases, onWarning: warn });
  if (json) printJson(written);
  else print(`Wrote ${written.files.join(' and ')} from ${plural(written.results, 'result')}.`);
}

function printVerification(report: Verification): void {
  for (const message of report.damage) print({ text: 'damage: ', colour: 'red' }, message);
  const older =
    report.otherJudge > 0
      ? ` (${report.otherJudge} by digest alone, as another version of the judge decided them)`
      : '';
  const found = report.damage.length > 0 ? plural(report.damage.length, 'problem') : 'no damage';
  print(`Checked ${plural(report.results, 'result')}${older}: ${found}.`);
}

export function verifyCommand({ results, json }: Flags): void {
  beFrugal();
  const report = verify({ results, onWarning: warn });
  if (json) printJson(report);
  else printVerification(report);
  if (report.damage.length > 0) process.exitCode = EXIT.gate;
}

interface ImportFlags extends Flags {
  from?: string;
  own?: boolean;
}

function printImport({ imported, duplicates, retractions, refused }: ImportReport, { own }: ImportFlags): void {
  for (const { at, id, cause } of refused)
    print({ text: 'refused: ', colour: 'red' }, `${at}: `, id ? `result ${clip(id, 40)}: ` : '', cause);
  const senders = unique(imported.flatMap(({ submitted }) => submitted?.by ?? []));
  const counts = [
    `Imported ${plural(imported.length, 'result')}`,
    retractions > 0 && ` and ${plural(retractions, 'retraction')}`,
    !own && senders.length > 0 && `, sent by ${senders.join(', ')}`,
    duplicates > 0 && `; ${thousands(duplicates)} already here`,
    refused.length > 0 && `; ${thousands(refused.length)} refused`,
  ];
  const next = imported.length + retractions > 0 ? ' "mcp-lab export" brings compat.json up to date.' : '';
  print(`${counts.filter(Boolean).join('')}.${next}`);
}

export function importCommand(files: string[], { cases, json, ...flags }: ImportFlags): void {
  const report = importResults(files, { ...flags, casesDir: cases, onWarning: warn });
  if (json) printJson(report);
  else printImport(report, flags);
  if (report.refused.length > 0) process.exitCode = EXIT.gate;
}

export function retractCommand(id: string, { reason, results, json }: Flags & { reason: string }): void {
  const retraction = retract(id, reason, { results, onWarning: warn });
  if (json) printJson(retraction);
  else print(`Retracted ${retraction.retracts}. "mcp-lab export" brings compat.json up to date.`);
}
