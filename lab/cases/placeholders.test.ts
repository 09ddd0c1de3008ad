import fc from 'fast-check';
import { expect, test } from 'vitest';
import { madeOf } from '../../test/support/arbitraries.ts';
import { KEYS, mark } from '../../test/support/recording.ts';
import { markersIn } from './markers.ts';
import { callJson, fill, labelsIn, placeholdersIn } from './placeholders.ts';

const label = fc.stringMatching(/^[\w-]{1,8}$/);

test('in any text, exactly the placeholders that are understood are filled', () => {
  const name = fc.constantFrom('nonce', 'marker', 'long', 'filler', 'constructor', '__proto__', '');
  const rest = fc.constantFrom('', '', ' ', '.a', '.a ', '.a.b', '.a 1000', '.a 10', ' 12', ' 0', ' -1', '\n');
  const attempt = fc.tuple(name, rest).map((parts) => `{{${parts.join('')}}}`);
  const text = fc.array(fc.oneof(attempt, madeOf('{{', '}', ' ', '$&', '.'))).map((parts) => parts.join('|'));
  fc.assert(
    fc.property(text, (template) => {
      const unknown = placeholdersIn(template).filter(({ kind }) => !kind);
      const filled = fill(template, KEYS);
      for (const each of unknown) expect(filled).toContain(each.text);
      expect(placeholdersIn(filled).filter(({ kind }) => kind)).toEqual([]);
      for (const each of labelsIn(template)) expect(filled).toContain(mark(each));
      if (labelsIn(template).length === 0) expect(markersIn(filled)).toEqual([]);
    }),
  );
});

test('a long text has its length exactly, and twenty different markers from end to end', () => {
  fc.assert(
    fc.property(label, fc.integer({ min: 1000, max: 50_000 }), (name, length) => {
      const text = fill(`{{long.${name} ${length}}}`, KEYS);
      expect([text.length, new Set(markersIn(text)).size]).toEqual([length, 20]);
      expect([text.startsWith(mark(name)), text.endsWith(mark(`${name}.19`))]).toEqual([true, true]);
    }),
  );
});

test("a call's integer keeps its digits, and the previous value is put in as it is", () => {
  const integer = fc.bigInt().filter((each) => each !== 0n);
  fc.assert(
    fc.property(integer, madeOf('a', '$&', '$1', '{{previous}}'), (big, previous) => {
      const filled = fill({ big: `{{ integer ${big} }}`, last: '{{ previous }}' }, KEYS);
      expect(callJson(filled, previous)).toBe(`{"big":${big},"last":"${previous}"}`);
    }),
  );
});
