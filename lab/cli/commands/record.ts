// The commands that look after the published record.

import { exportResults } from '../../publish/export.ts';
import { pack } from '../../publish/pack.ts';
import { print, printJson, warn } from '../../report/terminal.ts';
import { unique } from '../../util/collections.ts';
import { clip, plural, thousands } from '../../util/text.ts';
import { type ImportReport, importResults } from '../../verdicts/import.ts';
import { type Verification, verify } from '../../verify/verify.ts';
import { answer, type CommonFlags, storeOptions } from '../answer.ts';
import { EXIT } from '../exit.ts';
import { limitHeapGrowth } from '../heap.ts';

export function exportCommand({ out, full, ...flags }: CommonFlags & { out?: string; full?: boolean }): void {
  limitHeapGrowth();
  const written = exportResults({ ...storeOptions(flags), out, full });
  answer(flags, written, () =>
    print(`Wrote ${written.files.join(' and ')} from ${plural(written.results, 'result')}.`),
  );
}

export function packCommand(flags: CommonFlags): void {
  limitHeapGrowth();
  const report = pack(storeOptions(flags));
  const [before, after] = [report.bytesBefore, report.bytesAfter].map((bytes) => thousands(Math.ceil(bytes / 1000)));
  if (flags.json) printJson(report);
  else if (report.packed.length === 0) print('No run is left to pack.');
  else print(`Packed ${plural(report.packed.length, 'superseded run')}, from ${before} KB to ${after} KB.`);
}

function printVerification(report: Verification): void {
  for (const message of report.damage) print({ text: 'damage: ', colour: 'red' }, message);
  for (const message of report.newer) print({ text: 'newer: ', colour: 'yellow' }, message);
  const corrections = report.corrections > 0 ? ` and ${plural(report.corrections, 'correction')}` : '';
  const older =
    report.otherJudge > 0
      ? ` (${report.otherJudge} by digest alone, as another version of the judge decided them)`
      : '';
  const found = report.damage.length > 0 ? plural(report.damage.length, 'problem') : 'no damage';
  print(`Checked ${plural(report.results, 'result')}${older}${corrections}: ${found}.`);
}

export function verifyCommand({ results, json }: CommonFlags): void {
  limitHeapGrowth();
  const report = verify({ results, onWarning: warn });
  answer({ json }, report, printVerification);
  if (report.damage.length > 0) process.exitCode = EXIT.gate;
}

interface ImportFlags extends CommonFlags {
  from?: string;
  own?: boolean;
}

function printImport(
  { imported, corrected, duplicates, retractions, refused }: ImportReport,
  { own }: ImportFlags,
): void {
  for (const { at, id, cause } of refused)
    print({ text: 'refused: ', colour: 'red' }, `${at}: `, id ? `result ${clip(id, 40)}: ` : '', cause);
  const senders = unique(imported.flatMap(({ submitted }) => submitted?.by ?? []));
  const counts = [
    `Imported ${plural(imported.length, 'result')}`,
    retractions > 0 && ` and ${plural(retractions, 'retraction')}`,
    !own && senders.length > 0 && `, sent by ${senders.join(', ')}`,
    corrected > 0 && `; ${thousands(corrected)} corrected by today's rules`,
    duplicates > 0 && `; ${thousands(duplicates)} already here`,
    refused.length > 0 && `; ${thousands(refused.length)} refused`,
  ];
  const next = imported.length + retractions > 0 ? ' "mcp-lab export" brings compat.json up to date.' : '';
  print(`${counts.filter(Boolean).join('')}.${next}`);
}

export function importCommand(files: string[], flags: ImportFlags): void {
  const report = importResults(files, { ...storeOptions(flags), from: flags.from, own: flags.own });
  answer(flags, report, () => printImport(report, flags));
  if (report.refused.length > 0) process.exitCode = EXIT.gate;
}
