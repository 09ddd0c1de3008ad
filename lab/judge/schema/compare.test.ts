import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compareSchemas } from './compare.ts';

const text = { type: 'string' };
const object = (a: unknown, more: object = {}) => ({ type: 'object', properties: { a }, ...more });
const either = [{ required: ['a'] }, { required: ['b'] }];
const wider = (more: object = {}) => ({ type: 'object', properties: { a: text, own: text }, ...more });
const tree = object({ type: 'array', items: { $ref: '#' } });

test.each([
  ['a $ref inlined', object({ $ref: '#/$defs/x' }, { $defs: { x: text } }), object(text)],
  [
    '$defs renamed',
    object({ $ref: '#/$defs/x' }, { $defs: { x: text } }),
    object({ $ref: '#/definitions/y' }, { definitions: { y: text } }),
  ],
  ['recursion unrolled once', tree, object({ type: 'array', items: tree })],
  [
    'a type list as anyOf',
    { type: ['string', 'null'], minLength: 1 },
    { anyOf: [{ type: 'null' }, { ...text, minLength: 1 }] },
  ],
  ['a type list as nullable, in capitals', { type: ['string', 'null'] }, { type: 'STRING', nullable: true }],
  ['a const as an enum', { const: 'x' }, { ...text, enum: ['x'] }],
  ['an enum as consts, in another order', { enum: [1, 2] }, { oneOf: [{ const: 2 }, { const: 1 }] }],
  [
    'allOf merged',
    { allOf: [object(text, { required: ['a'] }), { properties: { b: text } }] },
    { type: 'object', properties: { a: text, b: text }, required: ['a'] },
  ],
  [
    'a tuple in the other draft',
    { type: 'array', items: [text], additionalItems: false },
    { type: 'array', prefixItems: [text], items: false },
  ],
  ['true as every type', true, { type: ['null', 'boolean', 'number', 'string', 'array', 'object'] }],
  [
    'unevaluatedProperties respelt',
    object(text, { unevaluatedProperties: false }),
    object(text, { additionalProperties: false }),
  ],
  [
    'a closed tuple by its length',
    { type: 'array', prefixItems: [text], items: false },
    { type: 'array', prefixItems: [text], maxItems: 1 },
  ],
  [
    'bounds and names that exclude nothing',
    object({ type: 'integer' }),
    object({ type: 'integer', maximum: 2 ** 53 - 1 }, { propertyNames: text }),
  ],
  [
    'a tagged oneOf as anyOf',
    { oneOf: [object({ const: 1 }), object({ const: 2 })] },
    { anyOf: [object({ const: 1 }), object({ const: 2 })] },
  ],
  ['true as {}', object(true), object({})],
  ['empty items added', { type: 'array' }, { type: 'array', items: {} }],
  [
    'an object with properties closed',
    object(text),
    object(text, { additionalProperties: false, title: 'T', $schema: 'any' }),
  ],
  ['an optional argument added', object(text), wider()],
  ['a description added to', { ...text, description: 'One.' }, { ...text, description: 'One. Two.' }],
])('%s loses nothing', (_name, sent, seen) => {
  expect(compareSchemas(sent, seen)).toEqual([]);
});

test.each([
  [object({ ...text, pattern: '^a' }), object(text), '/a lost pattern: "^a"'],
  [object({ type: 'integer', maximum: 5 }), object({ type: 'integer', maximum: 6 }), '/a maximum changed from 5 to 6'],
  [object({ anyOf: [text, { type: 'integer' }] }), object(text), '/a lost the choice of integer'],
  [object({ type: 'integer', enum: [1] }), object({ ...text, enum: ['1'] }), '/a const changed from 1 to "1"'],
  [object(text), object(text, { required: ['a'] }), '/a became required'],
  [{ oneOf: either }, { anyOf: either }, '/ lost oneOf: "exactly one branch"'],
  [{ type: 'object', oneOf: either }, { type: 'object' }, '/ lost the choice between 2 forms of object'],
  [
    { allOf: [object(text), { properties: { b: text } }] },
    { allOf: [object(text, { additionalProperties: false }), { properties: { b: text } }] },
    '/b lost the choice of string',
  ],
  [
    tree,
    Array(10)
      .fill(0)
      .reduce((items) => object({ type: 'array', items }), {}),
    `${'/a/[]'.repeat(10)} lost type: "object"`,
  ],
  [object(text), { type: 'object' }, '/a the property is gone'],
  [object(text), wider({ required: ['own'] }), '/own the property is new'],
  [object(text, { additionalProperties: false }), wider({ additionalProperties: false }), '/own the property is new'],
  [object(object(text)), object(wider()), '/a/own the property is new'],
  [object(text), { type: 'object', properties: { own: text } }, '/own the property is new'],
  [object({ $ref: '#/$defs/x' }, { $defs: { x: text } }), object({ $ref: '#/$defs/x' }), '/a lost type: "string"'],
  [tree, object({ type: 'array', items: object({ type: 'array' }) }), '/a/[]/a/[] lost type: "object"'],
  [{ type: 'object' }, { type: 'object', additionalProperties: false }, '/* lost the choice of any value'],
  [{ type: 'array' }, { type: 'array', items: text }, '/[] gained type: "string"'],
  [object({ ...text, default: 'x' }), object(text), '/a lost default: "x"'],
  [{ type: 'object', properties: { title: text } }, { type: 'object', properties: {} }, '/title the property is gone'],
])('%j as %j: %s', (sent, seen, difference) => {
  expect(compareSchemas(sent, seen).map(({ path, change }) => `${path} ${change}`)).toContain(difference);
});

test('any schema, however wrong, means the same as a copy of itself', () => {
  const keyword = fc.constantFrom(
    'type',
    'properties',
    'items',
    'anyOf',
    'allOf',
    'enum',
    'const',
    '$ref',
    'required',
    'minimum',
    'default',
    'a',
  );
  const { schema } = fc.letrec((tie) => ({
    schema: fc.dictionary(
      keyword,
      fc.oneof(
        { maxDepth: 3 },
        fc.constantFrom('string', 'object', '#', '#/properties/a', 1, null, true),
        tie('schema'),
        fc.array(tie('schema'), { maxLength: 2 }),
      ),
      { maxKeys: 3, noNullPrototype: true },
    ),
  }));
  fc.assert(
    fc.property(schema, (each) => void expect(compareSchemas(each, JSON.parse(JSON.stringify(each)))).toEqual([])),
  );
});

test('a tuple that is parted from its `items: false` allows no item', () => {
  const tuple = { type: 'array', prefixItems: [text], items: false };
  const parted = { prefixItems: [text], anyOf: [{ type: 'array', items: false }] };
  expect(compareSchemas(tuple, parted)).toEqual([{ path: '/0', change: 'lost the choice of string' }]);
});
