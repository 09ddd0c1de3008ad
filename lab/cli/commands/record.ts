// The commands that look after the published record.
import { exportResults } from '../../store/export.ts';
import { retract } from '../../store/queries.ts';
import { verify } from '../../store/verify.ts';
import { plural } from '../../text.ts';
import { EXIT } from '../exit.ts';
import { print, warn } from '../terminal.ts';

export function exportCommand({ results, out, cases }: { results?: string; out?: string; cases?: string }): void {
  const written = exportResults({ results, out, casesDir: cases, onWarning: warn });
  print(`Wrote ${written.files.join(' and ')} from ${plural(written.results, 'result')}.`);
}

export function verifyCommand({ results }: { results?: string }): void {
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

export function retractCommand(id: string, { reason, results }: { reason: string; results?: string }): void {
  const { retracts } = retract(id, reason, { results, onWarning: warn });
  print(`Retracted ${retracts}. "mcp-lab export" brings compat.json up to date.`);
}
