import { z } from 'zod';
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

/** The fields of a result that the judge decides. */
export const verdictSchema = z.object({
  status: z.enum(STATUSES),
  reason: z.string().nullable().describe('Why it is not supported, in words.'),
  cause: z.enum(CAUSES).nullable().describe('Why a test failed, for programs.'),
  protocolVersion: z.string().nullable().describe('The version in use in the recorded requests.'),
  offeredVersion: z.string().nullable().describe('The version that the client named first.'),
  clientInfo: z.object({ name: z.string(), version: z.string() }).nullable(),
  steps: z.array(stepResult),
});

export type StepResult = z.infer<typeof stepResult>;
export type Verdict = z.infer<typeof verdictSchema>;

const LAB_CAUSES: Cause[] = ['journal-failed', 'lab-crashed', 'lab-error', 'model-error'];

/** Whether a test failed for a reason that has nothing to do with the client, and that another run may not meet. */
export function isLabsOwn(cause: Cause | null): boolean {
  return cause !== null && LAB_CAUSES.includes(cause);
}
