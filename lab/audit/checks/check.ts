import { lastWords } from '../../connect/process.ts';
import { type RequestOutcome, textOf } from '../../connect/wire/exchange.ts';
import { clip } from '../../util/text.ts';
import type { Evidence } from '../probe.ts';

export const CEILINGS = {
  'hidden-instructions': { score: 40, because: 'it holds hidden instructions' },
  'leaked-credential': { score: 50, because: 'it leaks a key, password or token' },
  'broken-definition': { score: 50, because: "a tool's definition is broken" },
  'broken-tool': { score: 70, because: 'a tool crashes, hangs or claims success with nothing' },
} as const;

export interface AuditFinding {
  level: 'failure' | 'advisory';
  /** The tool, resource or prompt that it is about. */
  subject?: string | undefined;
  message: string;
  fix: string;
  /** The recorded event that shows it. */
  seq: number;
  /** The part of that message that matters, where it is one of many. */
  excerpt?: string | undefined;
  ceiling?: keyof typeof CEILINGS | undefined;
}

/** `summary` says what was seen where there are no findings. The other two say why there is no verdict. */
export type CheckOutcome =
  { summary: string; findings: AuditFinding[] } | { untested: string } | { inapplicable: string };

export interface AuditCheck {
  id: string;
  title: string;
  points: number;
  /** Set for one that applies only to some servers. */
  conditional?: boolean;
  /** Set for one that can be decided when no connection was made. */
  unconnected?: boolean;
  judge(evidence: Evidence): CheckOutcome | Promise<CheckOutcome>;
}

/** A server's words, on one line and in quotes. They are redacted before they are cut. */
export function quote({ connection }: Evidence, text: string, length = 160): string {
  return `"${clip(
    connection.options.secrets
      .redact(text)
      .slice(0, length * 20)
      .replace(/\s+/g, ' ')
      .trim(),
    length,
  )}"`;
}

/** How a request went wrong, as a sentence. */
export function describeFailure(evidence: Evidence, outcome: RequestOutcome): string {
  const words = textOf(outcome).trim();
  if (outcome.end === 'error' || outcome.end === 'result')
    return `It answered with the error ${quote(evidence, words)}.`;
  if (outcome.end !== 'gone' || !words) return outcome.detail ?? '';
  return `${outcome.detail} It wrote ${quote(evidence, lastWords(words))}.`;
}

export function excerptOf({ connection }: Evidence, value: unknown): string {
  return clip(connection.options.secrets.redact(JSON.stringify(value, null, 2) ?? ''), 3000);
}
