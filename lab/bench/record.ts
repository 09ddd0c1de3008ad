// A benchmark's result, as it is printed and stored.
import { join } from 'node:path';
import { z } from 'zod';
import { isObject } from '../../fixture-server/protocol/json.ts';
import type { AuditReport } from '../audit/report.ts';
import type { ServerEvent } from '../connect/wire/recording-transport.ts';
import { SERVERS } from '../store/layout.ts';
import { type OnDamage, recordsUnder } from '../store/scan.ts';
import { appendLine } from '../system/files.ts';
import { compareText } from '../util/text.ts';
import { SUITE_NAMES } from './suites/names.ts';

export const CONNECT_STATUSES = ['ready', 'auth_required', 'auth_invalid', 'timeout', 'error'] as const;

const ms = z.number().nullable();
const status = z.enum(['passed', 'failed', 'error', 'skipped']);
const text = z.string().nullable();

export const benchSchema = z.object({
  formatVersion: z.literal(1),
  id: z.string().regex(/^[0-9a-z]+$/),
  date: z.iso.datetime(),
  server: z.string().regex(/^[a-z0-9][a-z0-9-]*$/),
  name: z.string(),
  homepage: text,
  about: text,
  package: text.describe('Such as npm:NAME. Null for a command of your own.'),
  server_version: text.describe("The installed package's; or else the one that the server gives."),
  suite: z.enum(SUITE_NAMES).nullable(),
  rejected: text.describe('Why it could not be installed.'),
  connect_status: z.enum(CONNECT_STATUSES),
  connect_reason: text,
  connect_ms: ms.describe('From the spawn to the end of the tool list; with repeats, the median.'),
  protocol_version: text,
  auth_class: z.enum(['free', 'requires_auth', 'requires_paid', 'unknown']),
  tool_count: z.int(),
  repeat: z.int(),
  tests: z.array(
    z.object({
      name: z.string(),
      status: status.describe('With repeats, passed only if every run passed.'),
      latency_ms: ms.describe('With repeats, the median of the runs that had this status.'),
      tool: text,
      reason: text,
      seq: z.int().nullable().describe('The answer in `traffic`, where that is of the same run.'),
      spread: z.object({ min_ms: ms, max_ms: ms }),
      runs: z.array(z.object({ status, latency_ms: ms })),
    }),
  ),
  overall: z.object({
    total_tests: z.int(),
    passed: z.int(),
    failed: z.int().describe('With the status failed or error.'),
    skipped: z.int(),
    pass_rate: z.number().nullable().describe('passed ÷ total_tests, from 0 to 1.'),
    avg_latency_ms: ms.describe('This and the percentiles are of the tasks that passed.'),
    p50_latency_ms: ms,
    p90_latency_ms: ms,
  }),
  cleanup: z.object({ ended_by: z.string(), survivors: z.int() }).nullable(),
  machine: z.object({
    os: z.string(),
    arch: z.string(),
    cpu: z.string(),
    cores: z.int(),
    memory_gb: z.number(),
    node: z.string(),
  }),
  sealed: z.boolean(),
  lab_version: z.string(),
  audit: z.custom<AuditReport>(isObject).nullable(),
  traffic: z
    .array(z.custom<ServerEvent>(isObject))
    .describe('Of one run: the first in which something went wrong, or else the first.'),
  digest: z.string(),
});

export type BenchResult = z.infer<typeof benchSchema>;

export const AUTH_WORDS: Record<BenchResult['auth_class'], string> = {
  free: 'Free to test',
  requires_auth: 'Requires auth',
  requires_paid: 'Requires paid',
  unknown: 'Auth not known',
};

export function storeBench(results: string, run: string, result: BenchResult): void {
  appendLine(join(results, SERVERS, result.server, `${run}.jsonl`), JSON.stringify(result));
}

/** Oldest first. */
export function readBenches(results: string, onDamage: OnDamage): BenchResult[] {
  const byId = new Map([...recordsUnder(results, SERVERS, benchSchema, onDamage)].map((each) => [each.id, each]));
  return [...byId.values()].sort((a, b) => compareText(a.date, b.date));
}
