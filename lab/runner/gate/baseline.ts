// The file of what a client is expected to do. It names no version of the client.
import { z } from 'zod';
import { TRANSPORTS } from '../../../fixture-server/protocol/revisions.ts';
import { DEFAULT_PROFILE } from '../../drivers/load.ts';
import { STATUSES } from '../../judge/verdict.ts';
import { readBaselineFile } from '../../report/baseline.ts';

export const HASH_CHARACTERS = 12;

const PLATFORMS = ['linux', 'darwin', 'win32'] as const;

const expectationSchema = z.strictObject({
  status: z.enum(STATUSES).describe('test-failed excuses a test that cannot be judged.'),
  limit: z.number().optional().describe('The measured limit, which must not shrink.'),
  hash: z
    .string()
    .optional()
    .describe('The start of a hash of the case and its checks. Left out, it holds for any form of the case.'),
  judging: z
    .string()
    .optional()
    .describe(
      'The start of a hash of how the case is judged. While that stays, the entry holds for any form of the case.',
    ),
  flaky: z.boolean().optional().describe('A change is reported, and never fails the gate.'),
  reason: z.string().optional().describe('Why this is accepted. An update keeps it.'),
});

const entrySchema = z.strictObject({
  ...expectationSchema.shape,
  ...Object.fromEntries(PLATFORMS.map((name) => [name, expectationSchema.optional()])),
});

const byTransport = z.strictObject(Object.fromEntries(TRANSPORTS.map((name) => [name, entrySchema.optional()])));

export const baselineSchema = z
  .strictObject({
    formatVersion: z.literal(1, 'this baseline needs a newer mcp-lab').optional(),
    judge: z.int().optional().describe('The version of the judge that decided these.'),
    platform: z
      .enum([...PLATFORMS, 'freebsd', 'openbsd', 'netbsd', 'android', 'aix', 'sunos'])
      .optional()
      .describe('The system that the entries are from. An update on another writes overrides.'),
    clients: z
      .record(z.string(), z.record(z.string(), byTransport.nullable()).nullable())
      .nullish()
      .describe('By client, or CLIENT:PROFILE; then by case; then by transport.'),
  })
  .meta({ title: 'An mcp-lab baseline' });

export type Baseline = z.infer<typeof baselineSchema>;
export type Expectation = z.infer<typeof expectationSchema>;

/** Which cell an entry is about. */
export interface BaselineKey {
  client: string;
  profile: string;
  case: string;
  transport: string;
}

function keyOf({ client, profile }: Pick<BaselineKey, 'client' | 'profile'>): string {
  return profile === DEFAULT_PROFILE ? client : `${client}:${profile}`;
}

export function pathOf(place: BaselineKey): [string, string, string] {
  return [keyOf(place), place.case, place.transport];
}

export function readBaseline(file: string, mayBeNew = false): Baseline {
  return readBaselineFile(file, baselineSchema, {}, mayBeNew);
}

export function entriesOf(
  { clients }: Baseline,
  place: Pick<BaselineKey, 'client' | 'profile'>,
): Record<string, unknown> {
  const client = keyOf(place);
  return (clients && Object.hasOwn(clients, client) && clients[client]) || {};
}

/** The general entry, and this system's override of it. */
export function entryAt(
  baseline: Baseline,
  place: BaselineKey,
  platform: string,
): { general?: Expectation; own?: Expectation } {
  const byCase = entriesOf(baseline, place) as Record<string, Record<string, Expectation> | null>;
  const general = byCase[place.case]?.[place.transport];
  const own = (general as Record<string, Expectation> | undefined)?.[platform];
  return { general, own };
}

export function expectationAt(baseline: Baseline, place: BaselineKey, platform: string): Expectation | undefined {
  const { general, own } = entryAt(baseline, place, platform);
  return own ? { hash: general?.hash, judging: general?.judging, flaky: general?.flaky, ...own } : general;
}
