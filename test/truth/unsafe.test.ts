import { expect, test } from 'vitest';
import { supportIn } from '../../lab/publish/support/lookup.ts';
import { cellsOf } from '../../lab/store/cells.ts';
import { cell } from '../support/cells.ts';

const crash = { cause: 'client-crashed', likelyCause: 'case-input' };

test.each([
  ['a crash that repeats', [crash, crash], true],
  ['a single crash', [crash], undefined],
  ['a client that crashes on anything', [{ cause: 'client-crashed' }, { cause: 'client-crashed' }], undefined],
])('after %s, the lookup knows whether the input is unsafe', (_name, runs, unsafe) => {
  const cells = cellsOf(runs.map((run, index) => cell('1', 'test-failed', { ...run, id: `r${index}` })));
  const answer = supportIn({ cells }, cells[0].client.id, cells[0].case);
  expect([cells[0].status, answer.status, answer.unsafe]).toEqual(['test-failed', 'unknown', unsafe]);
});
