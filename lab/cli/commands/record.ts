// The commands that look after the published record.
import { unique } from '../../collections.ts';
import { exportResults } from '../../store/export.ts';
import { importResults } from '../../store/import.ts';
import { retract } from '../../store/queries.ts';
import { verify } from '../../store/verify.ts';
import { clip, plural, thousands } from '../../text.ts';
import { EXIT } from '../exit.ts';
import { beFrugal } from '../frugal.ts';
import { print, warn } from '../terminal.ts';

export function exportCommand({ results, out, cases }: { results?: string; out?: string; cases?: string }): void {
  beFrugal();
  const written = exportResults({ results, out, casesDir: cases, onWarning: warn });
  print(`Wrote ${written.files.join(' and ')} from ${plural(written.results, 'result')}.`);
}

export function verifyCommand({ results }: { results?: string }): void {
  beFrugal();
  const report = verify({ results, onWarning: warn });
  for (const message of report.damage) print({ text: 'damage: ', colour: 'red' }, message);
  const older =
    report.otherJudge > 0
      ? ` (${report.otherJudge} by digest alone, as another version of the judge decided them)`
      : '';
  const found = report.damage.length > 0 ? plural(report.damage.length, 'problem') : 'no damage';
  print(`Checked ${plural(report.results, 'result')}${older}: ${found}.`);
  if (report.damage.length > 0) process.exitCode = EXIT.gate;
}

interface ImportFlags {
  from?: string;
  own?: boolean;
  cases?: string;
  results?: string;
}

export function importCommand(files: string[], { cases, ...flags }: ImportFlags): void {
  const { imported, duplicates, retractions, refused } = importResults(files, {
    ...flags,
    casesDir: cases,
    onWarning: warn,
  });
  for (const { at, id, cause } of refused)
    print({ text: 'refused: ', colour: 'red' }, `${at}: `, id ? `result ${clip(id, 40)}: ` : '', cause);
  const senders = unique(imported.flatMap(({ submitted }) => submitted?.by ?? []));
  const counts = [
    `Imported ${plural(imported.length, 'result')}`,
    retractions > 0 && ` and ${plural(retractions, 'retraction')}`,
    !flags.own && senders.length > 0 && `, sent by ${senders.join(', ')}`,
    duplicates > 0 && `; ${thousands(duplicates)} already here`,
    refused.length > 0 && `; ${thousands(refused.length)} refused`,
  ];
  const next = imported.length + retractions > 0 ? ' "mcp-lab export" brings compat.json up to date.' : '';
  print(`${counts.filter(Boolean).join('')}.${next}`);
  if (refused.length > 0) process.exitCode = EXIT.gate;
}

export function retractCommand(id: string, { reason, results }: { reason: string; results?: string }): void {
  const { retracts } = retract(id, reason, { results, onWarning: warn });
  print(`Retracted ${retracts}. "mcp-lab export" brings compat.json up to date.`);
}
