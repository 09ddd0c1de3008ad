import { expect, test } from 'vitest';
import { cell } from '../../test/support/cells.ts';
import { whoNeedsAdvice } from './advice.ts';
import { columnsOf } from './columns.ts';

const good = cell('1', 'supported');

test.each([
  [good, 'No tested client needs this: 2 of 2 tested clients passed.'],
  [cell('1', 'partial'), 'It matters for 1 of 2 tested clients: B.'],
  [cell('1', 'supported', { flaky: true }), 'It matters for 1 of 2 tested clients: B.'],
  [cell('1', 'test-failed', { unsafe: true }), 'It matters for 1 of 2 tested clients: B.'],
  [cell('1', 'test-failed'), 'No tested client needs this: 1 of 1 tested client passed. Nothing is known of B.'],
])('the cells say who needs the advice: %#', (other, words) => {
  const clients = [
    { name: 'A', columns: columnsOf([good]) },
    { name: 'B', columns: columnsOf([other]) },
  ];
  expect(whoNeedsAdvice(clients, good.case)).toBe(words);
});
