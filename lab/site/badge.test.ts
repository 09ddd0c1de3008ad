import { expect, test } from 'vitest';
import { cell } from '../../test/support/cells.ts';
import { countsOf } from './badge.ts';
import { columnsOf } from './columns.ts';

test.each([
  ['supported', 'supported', { supported: 1, judged: 1 }],
  ['supported', 'partial', { supported: 0, judged: 1 }],
  ['supported', 'test-failed', { supported: 1, judged: 1 }],
  ['test-failed', 'test-failed', { supported: 0, judged: 0 }],
])('a feature that is %s on one transport and %s on another', (stdio, http, counts) => {
  expect(countsOf(columnsOf([cell('1', stdio), cell('1', http, { transport: 'http' })])[0])).toEqual(counts);
});

test('a stale cell is not counted', () => {
  expect(countsOf(columnsOf([cell('1', 'supported', { stale: true })])[0])).toEqual({ supported: 0, judged: 0 });
});
