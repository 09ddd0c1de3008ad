// What discovery decided about each server that it found.
import { join } from 'node:path';
import { z } from 'zod';
import { QUEUE } from '../../store/layout.ts';
import { withDigest } from '../../store/result.ts';
import { type OnDamage, recordsUnder } from '../../store/scan.ts';
import { appendLine } from '../../system/files.ts';
import { compareText } from '../../util/text.ts';

const candidateSchema = z.object({
  formatVersion: z.literal(1),
  date: z.iso.datetime(),
  name: z.string().min(1).describe('The npm package; or owner/repo, with any folder, where there is none.'),
  version: z.string().nullable(),
  sources: z.array(z.enum(['npm', 'github', 'official'])),
  repositories: z.array(z.string()).describe('Those that lead to it, which later runs need not look up again.'),
  licence: z.string().nullable(),
  status: z.enum(['queued', 'rejected']),
  reason: z.string(),
  digest: z.string(),
});

export type Candidate = z.infer<typeof candidateSchema>;
export type Decision = Omit<Candidate, 'formatVersion' | 'date' | 'digest'>;

export function storeDecision(results: string, run: string, decision: Decision): Candidate {
  const candidate = withDigest({ formatVersion: 1 as const, date: new Date().toISOString(), ...decision });
  appendLine(join(results, QUEUE, `${run}.jsonl`), JSON.stringify(candidate));
  return candidate;
}

/** The latest decision for each name, in the order of the names. */
export function readQueue(results: string, onDamage: OnDamage): Candidate[] {
  const all = [...recordsUnder(results, QUEUE, candidateSchema, onDamage)].sort((a, b) => compareText(a.date, b.date));
  return [...new Map(all.map((each) => [each.name, each])).values()].sort((a, b) => compareText(a.name, b.name));
}
