import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compact, expand, FILLER } from '../cases/filler.ts';

test('compacting loses nothing', () => {
  const piece = fc.constantFrom(FILLER.repeat(5), FILLER, 'fill', '⟦', '⟧', '⟦3⟧', '⟦0⟧', '7');
  fc.assert(fc.property(fc.array(piece), (pieces) => expand(compact(pieces.join(''))) === pieces.join('')));
  expect(compact(`a${FILLER.repeat(5000)}b`)).toBe('a⟦4096⟧⟦904⟧b');
});
