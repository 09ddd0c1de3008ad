import type { Verdict } from '../judge/verdict.ts';
import { type Span, signed } from '../report/terminal.ts';

const TONES = { supported: 'good', partial: 'warning', unsupported: 'bad', 'test-failed': 'error' } as const;

/** The sign tells the status. Only a breach is red, and it is named for a terminal without colours. */
export function statusSpan({ status, breach }: Pick<Verdict, 'status' | 'breach'>, after = ''): Span {
  if (breach) return { ...signed(TONES[status], `${status} (${breach.toUpperCase()})${after}`), colour: 'red' };
  const span = signed(TONES[status], status + after);
  return status === 'unsupported' ? { ...span, colour: 'yellow' } : span;
}
