import { z } from 'zod';
import { TRANSPORTS } from '../../fixture-server/protocol/revisions.ts';
import { CASE_ID } from '../cases/schema.ts';
import { verdictSchema } from '../judge/verdict.ts';
import { eventSchema } from '../recording/events.ts';
import { digestOf } from '../util/digest.ts';
import { randomId } from '../util/ids.ts';

export const FORMAT_VERSION = 1;

/** Sorts by when the run began. */
export function runName(): string {
  return `${new Date().toISOString().replace(/[-:]|\.\d+/g, '')}-${randomId(6)}`;
}

export const sha256 = z.string().regex(/^[0-9a-f]{64}$/);
export const digest = sha256.describe('SHA-256 of the canonical JSON (RFC 8785) of all the other fields.');

/** The fields that are known when a test begins. */
export const headSchema = z.object({
  formatVersion: z.literal(FORMAT_VERSION),
  id: z.string().regex(/^[0-9a-z]+$/),
  run: z.string().regex(/^[\w-]+$/),
  startedAt: z.iso.datetime(),
  case: z.string().regex(CASE_ID),
  caseHash: sha256,
  client: z.object({
    id: z.string().regex(CASE_ID),
    name: z.string(),
    version: z.string().describe('As the running program gave it.'),
    driverHash: sha256,
  }),
  loginHash: sha256.optional().describe('In a case with a sign-in, the hash of how the driver signs in.'),
  harness: z
    .record(z.string(), z.int())
    .optional()
    .describe("The revisions of the stand-in's policy, the capture and the prompts. One that is left out is 1."),
  surface: z.enum(['headless', 'web', 'operator']),
  platform: z.object({ os: z.string(), arch: z.string(), node: z.string() }),
  transport: z.enum(TRANSPORTS),
  profile: z.string(),
  settings: z.record(z.string(), z.string()).describe("What differed from the client's defaults."),
  byApplication: z
    .string()
    .optional()
    .describe("Set where an SDK leaves the feature to its application, and the lab's host did it."),
  model: z.object({ mode: z.enum(['stand-in', 'live', 'none']), name: z.string().nullable() }),
  operator: z
    .object({ name: z.string(), plan: z.string().optional() })
    .optional()
    .describe('Who was at the keyboard. A hosted client has a plan, and the date for its version.'),
  sealed: z.boolean().describe('Whether loopback was the only network.'),
  labVersion: z.string(),
  nonce: z.string(),
});

export const resultSchema = z.object({
  ...headSchema.shape,
  judgeVersion: z.int(),
  ...verdictSchema.shape,
  likelyCause: z
    .literal('case-input')
    .optional()
    .describe('Set on a failed test where the plain tool call passed: in the same run or, with --missing, before it.'),
  durationMs: z.number(),
  secret: z.string().nullable().describe('From which the markers derive. Null where the lab crashed and lost it.'),
  answer: z.string().nullable().describe("The start of the client's output; the traffic has all of it."),
  modelAnswer: z.string().optional().describe("A live model's final answer. Supporting evidence only."),
  screenshot: sha256.optional().describe('The hash of a PNG image in _screenshots. Supporting evidence only.'),
  submitted: z
    .object({
      by: z.string(),
      at: z.iso.datetime(),
      digest: sha256.describe('Its digest as it was sent.'),
      unchecked: z
        .literal(true)
        .optional()
        .describe('Its verdict could not be checked as it was. It fills no cell until it has been judged again.'),
    })
    .optional()
    .describe('Set on a result that was imported from someone else, and that the lab did not run.'),
  traffic: z.array(eventSchema),
  digest,
});

export const retractionSchema = z.object({
  formatVersion: z.literal(FORMAT_VERSION),
  retracts: z.string().describe('The id of the result that is withdrawn.'),
  reason: z.string(),
  at: z.iso.datetime(),
  digest,
});

const briefSchema = resultSchema.omit({
  formatVersion: true,
  settings: true,
  nonce: true,
  secret: true,
  steps: true,
  schema: true,
  lint: true,
  capabilities: true,
  answer: true,
  modelAnswer: true,
  screenshot: true,
  traffic: true,
  digest: true,
});

/** A result without its evidence, and with what is known of it today: enough for a cell or a line of history. */
export const summarySchema = briefSchema.extend({
  stale: z.boolean().optional().describe('Whether the experiment has changed since it was run.'),
  staleReason: z.string().optional(),
  newestRelease: z.string().optional().describe('Set where it is of an old release: the newest that is known.'),
  correctedAt: z.iso.datetime().optional().describe('When its verdict was last corrected.'),
  notApplicable: z.string().optional().describe('Why a later verdict found that its case does not apply.'),
  setup: z
    .string()
    .optional()
    .describe('A short hash of its driver and harness, which is the same where those are equivalent.'),
  newer: z.array(z.string()).optional().describe('What it holds that only a newer lab knows.'),
});

export type Head = z.infer<typeof headSchema>;
export type Result = z.infer<typeof resultSchema>;
export type Retraction = z.infer<typeof retractionSchema>;
export type Summary = z.infer<typeof summarySchema>;

const BRIEF_FIELDS = briefSchema.keyof().options;

/** The fields are copied and not parsed, so that the words of a newer lab stay in them. */
export function summarise(result: Result, newer: string[] = []): Summary {
  const fields = BRIEF_FIELDS.filter((name) => result[name] !== undefined).map((name) => [name, result[name]]);
  return { ...Object.fromEntries(fields), ...(newer.length > 0 && { newer }) };
}

/** The digest that a result had where it was made, which every copy of it shares. */
export function originalDigest({ submitted, digest }: Result): string {
  return submitted?.digest ?? digest;
}

export function withDigest<T extends object>(record: T): T & { digest: string } {
  return { ...record, digest: digestOf(record) };
}
