import { expect, test } from 'vitest';
import { cell, measured } from '../../test/support/cells.ts';
import { looksOf } from '../report/html/status.tsx';
import { blockerOf, boundOf } from './safety.ts';

test.each([
  [cell('1', 'supported', { caveats: [] }), undefined],
  [undefined, 'Not tested'],
  [cell('1', 'test-failed'), 'Test failed'],
  [cell('1', 'test-failed', { unsafe: true }), 'Crashes or hangs'],
  [cell('1', 'partial'), 'Partial'],
  [cell('1', 'supported', { flaky: true }), 'Flaky'],
  [cell('1', 'supported', { stale: true }), 'Stale'],
  [cell('1', 'supported', { caveats: [{}] }), 'Provider caveat'],
  [cell('1', 'supported', { byApplication: 'The host did it.' }), 'Left to the application'],
])('what stands in the way of safety: %#', (given, blocker) => {
  expect(blockerOf(given)).toBe(blocker);
});

test.each([
  ['a plain limit', cell('1', 'partial', measured(2048)), 2048, undefined],
  ['a flaky limit', cell('1', 'partial', { ...measured(2048), flaky: true }), 2048, 'Flaky'],
  [
    'what the provider refuses',
    cell('1', 'supported', { ...measured(20_000), caveats: [{}] }),
    undefined,
    'Provider caveat',
  ],
  ['nothing at the size tried', cell('1', 'unsupported', measured(0)), undefined, 'none of 20,000 characters'],
  ['no number', cell('1', 'unsupported'), undefined, 'Not measured'],
  ['no cell', undefined, undefined, 'Not tested'],
])('towards the tightest limit: %s', (_name, given, value, doubt) => {
  const bound = boundOf(given);
  expect([bound.limit?.value, bound.doubt]).toEqual([value, doubt]);
});

test('only a breach is red', () => {
  expect(looksOf({ status: 'partial', breach: 'should' })).toContain('missed');
  expect(looksOf({ status: 'unsupported', breach: null })).not.toContain('missed');
});
