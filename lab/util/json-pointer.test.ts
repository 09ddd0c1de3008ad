import { expect, test } from 'vitest';
import { resolved } from '../connect/schema.ts';
import { compareSchemas } from '../judge/schema/compare.ts';
import { resolveRef } from './json-pointer.ts';

const root = { $defs: { 'a/b': 1, 'a~b': 2, '~1': 3, 'a b': 4, 'List<é>': 5, '100%': 6, list: [7], none: null } };

test.each([
  ['#', root],
  ['#/$defs/a~1b', 1],
  ['#/$defs/a~0b', 2],
  ['#/$defs/a%7E0b', 2],
  ['#/$defs/~01', 3],
  ['#/%24defs/a%20b', 4],
  ['#/$defs/List%3C%C3%A9%3E', 5],
  ['#/$defs/100%25', 6],
  ['#/$defs/100%', 6],
  ['#/$defs/list/0', 7],
  ['#/$defs/none/deeper', undefined],
  ['#/missing/deeper', undefined],
  ['#/constructor', undefined],
  ['#anchor', undefined],
  ['other.json#/$defs/list', undefined],
  [7, undefined],
])('%s leads to %j', (ref, target) => {
  expect(resolveRef(root, ref)).toBe(target);
});

test('the judge and the maker of inputs both follow an escaped reference', () => {
  const escaped = { properties: { a: { $ref: '#/$defs/x~1y%20z' } }, $defs: { 'x/y z': { type: 'integer' } } };
  expect(compareSchemas(escaped, { properties: { a: { type: 'integer' } } })).toEqual([]);
  expect(resolved(escaped.properties.a, escaped)).toMatchObject({ type: 'integer' });
});
