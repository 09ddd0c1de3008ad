// The records that are appended beside results, which themselves never change.
import { join } from 'node:path';
import { z } from 'zod';
import { verdictSchema } from '../judge/verdict.ts';
import { replaceFile } from '../system/files.ts';
import { compareText } from '../util/text.ts';
import { EQUIVALENCES, RETRACTIONS, VERDICTS } from './layout.ts';
import { digest, FORMAT_VERSION, type Retraction, resultSchema, retractionSchema, runName, sha256 } from './result.ts';
import { type OnDamage, recordsUnder } from './scan.ts';

const rules = {
  caseHash: sha256.describe('The definition of the case that it was judged by.'),
  judgeVersion: z.int(),
  submitted: z
    .literal(true)
    .optional()
    .describe(
      "Set where it is for a submitted copy. Its rules may be the sender's, so it never holds for the original.",
    ),
  at: z.iso.datetime(),
};

/** The fields of a result that a correction replaces. One that the correction lacks is gone. */
export const judgementSchema = verdictSchema.extend({ likelyCause: resultSchema.shape.likelyCause });

export const correctionSchema = z.object({
  formatVersion: z.literal(FORMAT_VERSION),
  corrects: z.string().describe('The id of the result whose verdict this replaces.'),
  resultDigest: sha256.describe('The digest that the result had where it was made.'),
  ...rules,
  verdict: judgementSchema,
  notApplicable: z.string().optional().describe('Why the case does not apply after all. The result then has no cell.'),
  digest,
});

/** Says that other rules gave these results the verdicts that they had, so that they compare with new ones. */
export const confirmationSchema = z.object({
  formatVersion: z.literal(FORMAT_VERSION),
  confirms: z.array(z.string()),
  ...rules,
  digest,
});

export const equivalenceSchema = z.object({
  formatVersion: z.literal(FORMAT_VERSION),
  from: sha256.describe('The hash that stored results have.'),
  to: sha256.describe('A later hash, under which a client is treated in just the same way.'),
  reason: z.string(),
  at: z.iso.datetime(),
  digest,
});

export type Judgement = z.infer<typeof judgementSchema>;
export type Correction = z.infer<typeof correctionSchema>;
export type Confirmation = z.infer<typeof confirmationSchema>;
export type Equivalence = z.infer<typeof equivalenceSchema>;
export type LaterVerdict = Correction | Confirmation;

/** Chosen by its key, so that a fault is named by its field and not as a mismatch with both. */
export const laterVerdictSchema: z.ZodType<LaterVerdict> = z.custom<LaterVerdict>().check(({ value, issues }) => {
  const schema = isCorrection(value) ? correctionSchema : confirmationSchema;
  for (const { path, message } of schema.safeParse(value).error?.issues ?? [])
    issues.push({ code: 'custom', input: value, path, message });
});

export function isCorrection(record: LaterVerdict): record is Correction {
  return 'corrects' in record;
}

export function idsJudgedBy(record: LaterVerdict): string[] {
  return isCorrection(record) ? [record.corrects] : record.confirms;
}

/** Oldest first, and each once: folders that were merged by copying may hold a record twice. */
export function inOrder<T extends { at: string; digest: string }>(records: Iterable<T>): T[] {
  const byDigest = new Map([...records].map((record) => [record.digest, record]));
  return [...byDigest.values()].sort((a, b) => Date.parse(a.at) - Date.parse(b.at) || compareText(a.digest, b.digest));
}

/** By the id of the result that each withdraws. */
export function readRetractions(results: string, onDamage: OnDamage): Map<string, Retraction> {
  const found = [...recordsUnder(results, RETRACTIONS, retractionSchema, onDamage)];
  return new Map(found.map((retraction) => [retraction.retracts, retraction]));
}

export function readLaterVerdicts(results: string, onDamage: OnDamage): LaterVerdict[] {
  return inOrder(recordsUnder(results, VERDICTS, laterVerdictSchema, onDamage));
}

export function readEquivalences(results: string, onDamage: OnDamage): Equivalence[] {
  return inOrder(recordsUnder(results, EQUIVALENCES, equivalenceSchema, onDamage));
}

/** Writes the records to a new file of one of the folders, which appears whole or not at all. */
export function appendRecords(results: string, folder: string, records: object[]): void {
  if (records.length === 0) return;
  const lines = records.map((record) => `${JSON.stringify(record)}\n`);
  replaceFile(join(results, folder, `${runName()}.jsonl`), lines);
}
