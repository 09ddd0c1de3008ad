import type { Status } from '../judge/verdict.ts';
import type { Span } from '../report/terminal.ts';

const LOOKS = {
  supported: { sign: '✓', colour: 'green' },
  partial: { sign: '◐', colour: 'yellow' },
  unsupported: { sign: '✗', colour: 'red' },
  'test-failed': { sign: '!', colour: 'magenta' },
} as const;

/** A status by shape and word as well as colour. */
export function statusSpan(status: Status, after = ''): Span {
  const { sign, colour } = LOOKS[status];
  return { text: `${sign} ${status}${after}`, colour };
}
