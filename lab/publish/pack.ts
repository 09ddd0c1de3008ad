// Compresses the runs that later ones have superseded. Every reader opens a packed run like a plain one.
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { brotliCompressSync, brotliDecompressSync, constants } from 'node:zlib';
import { runsUnderWay } from '../store/journal.ts';
import { type LedgerEntry, readLedger } from '../store/ledger.ts';
import { PACKED, readLinesFile } from '../store/lines.ts';
import { ReadModel } from '../store/read-model.ts';
import { resultFiles } from '../store/scan.ts';
import { replaceFile, writing } from '../system/files.ts';
import { flushFolder } from '../system/folders.ts';
import { groupBy } from '../util/collections.ts';
import { LabError } from '../util/errors.ts';
import { openExistingResults } from '../verdicts/open.ts';
import type { RecordOptions } from './record.ts';

export interface PackReport {
  /** The files that were written, relative to the results folder. */
  packed: string[];
  bytesBefore: number;
  bytesAfter: number;
}

/** A wide window finds what the results of a run repeat. The highest quality saves a tenth more, at 100 times the time. */
const BROTLI = { params: { [constants.BROTLI_PARAM_QUALITY]: 6, [constants.BROTLI_PARAM_LGWIN]: 24 } };

/** A few cases that were never run again must not keep a whole run unpacked. */
function isSuperseded(entries: LedgerEntry[]): boolean {
  return entries.filter(({ newest }) => newest).length < entries.length / 2;
}

/** An operator can resume a run that was packed, and its further lines must not replace the earlier ones. */
function packedName(results: string, file: string, bytes: Buffer): string {
  const usual = join(results, file + PACKED);
  if (!existsSync(usual) || readLinesFile(usual).equals(bytes)) return file + PACKED;
  const suffix = createHash('sha256').update(bytes).digest('hex').slice(0, 12);
  return file.replace(/\.jsonl$/, `-${suffix}.jsonl${PACKED}`);
}

function packFile(results: string, file: string, report: PackReport): void {
  const path = join(results, file);
  const bytes = readFileSync(path);
  const packed = brotliCompressSync(bytes, BROTLI);
  if (!brotliDecompressSync(packed).equals(bytes)) throw new LabError(`${path}: does not unpack as it was packed.`);
  const name = packedName(results, file, bytes);
  replaceFile(join(results, name), [packed]);
  flushFolder(join(path, '..'));
  // A run that has grown meanwhile stays. Readers count once what is then in both files.
  if (statSync(path).size !== bytes.length) return;
  writing(path, () => rmSync(path));
  report.packed.push(name);
  report.bytesBefore += bytes.length;
  report.bytesAfter += packed.length;
}

/** Packs each finished run of which later runs or releases have superseded more than half. No byte of it is lost. */
export function pack(options: RecordOptions = {}): PackReport {
  const { results, onWarning } = openExistingResults(options);
  const ledger = readLedger(new ReadModel(results, onWarning, options.casesDir), onWarning);
  const byFile = groupBy(ledger.entries, ({ file }) => file);
  const report: PackReport = { packed: [], bytesBefore: 0, bytesAfter: 0 };
  const files = resultFiles(results);
  for (const file of files.filter((name) => !name.endsWith(PACKED))) {
    const entries = byFile.get(file) ?? [];
    const isUnderWay = (): boolean => runsUnderWay(results).has(entries[0]?.run ?? '');
    // A merge of two folders can bring a packed run back beside itself.
    const wasPacked = files.includes(file + PACKED);
    if ((wasPacked || isSuperseded(entries)) && !isUnderWay()) packFile(results, file, report);
  }
  return report;
}
