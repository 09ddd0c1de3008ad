import type { Status } from '../judge/verdict.ts';
import { type Span, signed } from '../report/terminal.ts';

const TONES = { supported: 'good', partial: 'warning', unsupported: 'bad', 'test-failed': 'error' } as const;

export function statusSpan(status: Status, after = ''): Span {
  return signed(TONES[status], status + after);
}
