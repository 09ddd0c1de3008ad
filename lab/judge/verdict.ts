import { z } from 'zod';
import { BREACHES } from '../cases/schema.ts';
import { FAULTS } from '../recording/events.ts';
import { EVIDENCE } from './evidence.ts';

/** The statuses that a result can have. The fifth, "not tested", is the absence of a result. */
export const STATUSES = ['supported', 'partial', 'unsupported', 'test-failed'] as const;
export type Status = (typeof STATUSES)[number];

const CAUSES = ['never-connected', 'given-missing', 'client-crashed', 'timed-out', ...FAULTS] as const;
export type Cause = (typeof CAUSES)[number];

const stepResult = z.object({
  role: z.enum(['given', 'expect']),
  text: z.string(),
  met: z.boolean(),
  proof: z.array(z.int()).describe('The events that prove the step, or that show what happened instead.'),
  evidence: z.enum(EVIDENCE).optional(),
  detail: z.string().optional(),
});

const measurement = z.object({
  value: z.number().describe('How much worked.'),
  of: z.number().describe('How much was tried.'),
  unit: z.string(),
  text: z.string(),
});

const schemaComparison = z.object({
  sent: z.unknown(),
  offered: z.unknown().describe('Null where the tool was not offered.'),
  differences: z.array(z.object({ path: z.string(), change: z.string() })),
});

const caveat = z.object({
  rule: z.string(),
  seq: z.int(),
  detail: z.string(),
  source: z.string().describe("Where the provider's refusal is documented."),
});

const lintFinding = z.object({ rule: z.string(), seq: z.int(), detail: z.string() });

const brokenRule = z.object({
  revision: z.string().nullable().describe('The revision that the client is held to. Null where it named none.'),
  says: z.string().optional().describe('The sentence, as the spec has it.'),
  url: z.string(),
  step: z.int().describe('The missed step, as an index into `steps`.'),
});

export type Caveat = z.infer<typeof caveat>;
export type LintFinding = z.infer<typeof lintFinding>;
export type SchemaChange = z.infer<typeof schemaComparison>['differences'][number];

/** The fields of a result that the judge decides. */
export const verdictSchema = z.object({
  status: z.enum(STATUSES),
  reason: z.string().nullable().describe('Why it is not supported, in words.'),
  cause: z.enum(CAUSES).nullable().describe('Why a test failed, for programs.'),
  breach: z
    .enum(BREACHES)
    .nullish()
    .describe('The level of the rule of the spec that the client broke. Null where it broke none.'),
  brokenRule: brokenRule.optional(),
  protocolVersion: z.string().nullable().describe('The version in use in the recorded requests.'),
  offeredVersion: z.string().nullable().describe('The version that the client named first.'),
  clientInfo: z.object({ name: z.string(), version: z.string() }).nullable(),
  steps: z.array(stepResult),
  measurement: measurement.optional().describe('The number that a limit case found.'),
  markers: z
    .record(z.string(), z.boolean())
    .optional()
    .describe('Where the server sent several, whether each arrived.'),
  schema: schemaComparison.optional().describe('A schema as the server sent it and as the model saw it.'),
  caveats: z
    .array(caveat)
    .optional()
    .describe('What the real provider would refuse. A result whose steps rest on such a request is at best partial.'),
  lint: z.array(lintFinding).optional().describe('Slips on the wire. They do not change the status.'),
  capabilities: z.record(z.string(), z.unknown()).optional().describe('What the client declared.'),
  declaredButFailed: z.string().optional().describe('A capability that the client declared, and that did not work.'),
});

export type StepResult = z.infer<typeof stepResult>;
export type Verdict = z.infer<typeof verdictSchema>;

const LAB_CAUSES: Cause[] = [
  'journal-failed',
  'lab-crashed',
  'lab-error',
  'lab-stalled',
  'not-repeated',
  'model-error',
  'operator-reported',
];

/** Whether a test failed for a reason that has nothing to do with the client, and that another run may not meet. */
export function isLabsOwn(cause: Cause | null): boolean {
  return cause !== null && LAB_CAUSES.includes(cause);
}

/** Whether the client crashed or hung. */
export function brokeClient({ cause }: Pick<Verdict, 'cause'>): boolean {
  return cause === 'client-crashed' || cause === 'timed-out';
}
