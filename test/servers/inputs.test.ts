// The inputs that are made from a server's own schemas.
import { Ajv2020 } from 'ajv/dist/2020.js';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { badInputs, goodInputs } from '../../lab/connect/inputs.ts';
import { awkwardJson, mutated } from '../support/arbitraries.ts';

const range = fc.tuple(fc.nat(15), fc.nat(15)).map(([low, more]) => [low, low + more]);
const { object } = fc.letrec((tie) => ({
  any: fc.oneof(
    { maxDepth: 2 },
    fc.constantFrom({ type: 'boolean' }, { enum: ['a', 'b'] }, { const: 0 }, { type: ['null', 'string'] }),
    range.map(([minLength, maxLength]) => ({ type: 'string', minLength, maxLength })),
    range.map(([low, high]) => ({ type: 'integer', minimum: low - 10, maximum: high - 10 })),
    range.map(([low, high]) => ({ type: 'number', exclusiveMinimum: low, exclusiveMaximum: high + 0.5 })),
    fc.tuple(tie('any'), fc.nat(2)).map(([items, minItems]) => ({ type: 'array', items, minItems })),
    tie('any').map((branch) => ({ anyOf: [{ type: 'null' }, branch] })),
    tie('object'),
  ),
  object: fc
    .dictionary(fc.constantFrom('a', 'url', 'delay', 'fileName', 'a/b'), tie('any'), { maxKeys: 3 })
    .map((properties) => ({ type: 'object', properties, required: Object.keys(properties) })),
}));

test('good inputs fit any plain schema, and bad ones do not', () => {
  fc.assert(
    fc.property(object, (inputSchema) => {
      const fits = new Ajv2020({ strict: false, validateSchema: false, meta: false }).compile(inputSchema);
      const tool = { name: 'any', inputSchema };
      const good = goodInputs(tool);
      expect(fits(good), JSON.stringify(good)).toBe(true);
      expect(badInputs(tool, good).filter(({ inputs }) => fits(inputs))).toEqual([]);
    }),
  );
});

test('any damaged schema gives small inputs, or the reason why there are none', () => {
  const schema = {
    type: 'object',
    $defs: { node: { type: 'object', properties: { next: { $ref: '#/$defs/node' } } } },
    properties: {
      tree: { allOf: [{ $ref: '#/$defs/node' }] },
      code: { type: 'string', pattern: '^[A-Z]+$', minLength: 2, maxLength: 9, format: 'any', description: 'A code.' },
      delay: { oneOf: [{ type: 'number', minimum: 1, multipleOf: 2, default: 60 }] },
      rows: { type: 'array', minItems: 1, maxItems: 3, items: { examples: [1] } },
    },
    required: ['tree', 'code', 'rows'],
  };
  const trap = fc.constantFrom('1e9', '"#"', '"("', '{"$ref":"#"}', '"#/__proto__"', '["next"]', '"object"');
  fc.assert(
    fc.property(mutated(schema, fc.oneof(awkwardJson, trap)), (text) => {
      const tool = { name: 'any', inputSchema: JSON.parse(text) };
      const good = goodInputs(tool);
      if (typeof good === 'string') return void expect(good).toMatch(/^No inputs could be made/);
      expect(JSON.stringify(good).length).toBeLessThan(1_000_000);
      for (const { inputs } of badInputs(tool, good)) expect(inputs).not.toEqual(good);
    }),
  );
});
