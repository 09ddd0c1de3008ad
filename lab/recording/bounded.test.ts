import fc from 'fast-check';
import { expect, test } from 'vitest';
import { tryParse } from '../../fixture-server/protocol/json.ts';
import { awkwardJson } from '../../test/support/arbitraries.ts';
import { MAX_DEPTH, parseBounded, TOO_DEEP } from './bounded.ts';

test('shallow text is read as JSON is', () => {
  fc.assert(
    fc.property(fc.oneof(awkwardJson, fc.string()), (text) => {
      expect(parseBounded(text)).toEqual(tryParse(text));
    }),
  );
});

test('all is kept down to the limit, and nothing below it', () => {
  const layers = fc.array(fc.constantFrom(['[', ']'], ['[1,', ',2]'], ['{"a":', '}'], ['{"__proto__":', '}']), {
    minLength: 1,
  });
  const depth = fc.oneof(fc.integer({ min: MAX_DEPTH - 2, max: MAX_DEPTH + 2 }), fc.nat(20_000));
  fc.assert(
    fc.property(layers, depth, (kinds, levels) => {
      const nested = (count: number, core: string) => {
        const around = Array.from({ length: count }, (_, level) => kinds[level % kinds.length]);
        return [...around.map(([open]) => open), core, ...around.map(([, close]) => close).reverse()].join('');
      };
      const kept = levels > MAX_DEPTH ? nested(MAX_DEPTH, `"${TOO_DEEP}"`) : nested(levels, '7');
      expect(JSON.stringify(parseBounded(nested(levels, '7')))).toBe(kept);
    }),
  );
});
