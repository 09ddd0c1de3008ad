import { audit } from '../../audit/audit.ts';
import { presentAudit } from '../../audit/present.ts';
import { printReport } from '../../report/print-report.ts';
import { note, printJson } from '../../report/terminal.ts';
import { replaceFile } from '../../system/files.ts';
import { UsageError } from '../../util/errors.ts';
import { EXIT } from '../exit.ts';
import { accessOf, type ServerFlags } from '../server-flags.ts';

interface Flags extends ServerFlags {
  minScore?: number;
  html?: string;
  json?: boolean;
}

export async function auditCommand(url: string | undefined, flags: Flags): Promise<void> {
  const { minScore, html, json } = flags;
  if (minScore !== undefined && (minScore < 0 || minScore > 100))
    throw new UsageError('--min-score must be from 0 to 100.');
  const options = accessOf(url, flags);
  const report = await audit(options);
  if (json) printJson(report);
  else printReport(presentAudit(report));
  if (html !== undefined) {
    const { renderHtml } = await import('../../report/html/report.tsx');
    replaceFile(html, [renderHtml(presentAudit(report), report.date)]);
    note(`Wrote ${html}.`);
  } else if (!json) note('A number such as [12] is a recorded message. --html FILE or --json has them all.');

  if (options.signal?.aborted) process.exitCode = EXIT.interrupted;
  else if (minScore !== undefined && report.score === null) {
    note('With no score, --min-score can neither pass nor fail.');
    process.exitCode = EXIT.failed;
  } else if (minScore !== undefined && (report.score as number) < minScore) {
    note({ text: `The score of ${report.score} is below --min-score ${minScore}.`, colour: 'red' });
    process.exitCode = EXIT.gate;
  }
}
