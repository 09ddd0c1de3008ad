import type { Transport } from '../../fixture-server/protocol/revisions.ts';
import type { Status, Verdict } from '../judge/verdict.ts';
import type { Outcome } from '../store/changes.ts';
import { limitOf } from '../store/limit.ts';
import { plural } from '../util/text.ts';

export const SITE_NAME = 'MCP compat lab';

export const STATUS_WORDS: Record<Status | 'untested', string> = {
  supported: 'Supported',
  partial: 'Partial',
  unsupported: 'Unsupported',
  'test-failed': 'Test failed',
  untested: 'Not tested',
};

export const TRANSPORT_NAMES = { stdio: 'stdio', http: 'Streamable HTTP', sse: 'HTTP+SSE' } as const;

/** For a sentence about a server, whose author should know that HTTP+SSE is outdated. */
export function transportInWords(transport: Transport): string {
  return transport === 'sse' ? `the old ${TRANSPORT_NAMES.sse} transport` : TRANSPORT_NAMES[transport];
}

export function serverInWords(server: { name: string | null; version: string | null; target: string }): string {
  return server.name ? [server.name, server.version].filter(Boolean).join(' ') : server.target;
}

export const LEVELS = {
  must: 'The spec requires this of a client, in whole or in part.',
  should: 'The spec recommends this to a client, in whole or in part.',
  may: 'The spec allows this and does not ask for it.',
  convention: 'The spec leaves this open, so either answer is allowed.',
} as const;

export const NO_BREACH = 'This breaks no rule of the revision that the client spoke.';

/** Which rule a result broke, without the address. Undefined where it broke none. */
export function breachInWords({ breach, brokenRule }: Pick<Verdict, 'breach' | 'brokenRule'>): string | undefined {
  if (!breach) return undefined;
  const { revision, says } = brokenRule ?? {};
  return `It breaks a ${breach.toUpperCase()} of ${revision ?? 'the spec'}${says ? `: "${says}"` : '.'}`;
}

export function measuredInWords({ measurement }: Outcome): string | undefined {
  if (!measurement) return undefined;
  const amount = (count: number): string => plural(count, measurement.unit.replace(/s$/, ''));
  const limit = limitOf(measurement);
  if (limit?.value === 0) return `none of ${amount(measurement.of)}`;
  return `${limit?.atLeast ? '≥ ' : ''}${amount(measurement.value)}`;
}

export function outcomeInWords(outcome: Outcome): string {
  const measured = measuredInWords(outcome);
  return `${STATUS_WORDS[outcome.status]}${measured ? ` (${measured})` : ''}`;
}
