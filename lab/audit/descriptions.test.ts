import { expect, test } from 'vitest';
import { descriptionFaults } from './descriptions.ts';

function kinds(description: unknown, inputSchema?: unknown): string[] {
  return descriptionFaults([{ name: 'get_user', description, inputSchema }]).map(({ kind }) => kind);
}

test.each([undefined, ' \n', 7, {}])('%j is missing', (text) => expect(kinds(text)).toEqual(['missing']));

test.each([
  'TODO',
  'TODO: write this',
  'No description provided.',
  'Get user',
  'The get_user tool',
  'Does stuff',
  '...',
])('%j is vague', (text) => expect(kinds(text)).toEqual(['vague']));

test.each(['Switches branches', 'Todo items of a user', 'Get a user by id', '获取用户信息'])('%j is clear', (text) =>
  expect(kinds(text)).toEqual([]),
);

test('one fault lists the inputs that nothing explains', () => {
  const $defs = { told: { description: 'A colour.' }, loop: { anyOf: [{ $ref: '#/$defs/loop' }] } };
  const properties = {
    own: { description: 'Its own.' },
    linked: { anyOf: [{ type: 'null' }, { $ref: '#/$defs/told' }] },
    limit: {},
    head: {},
    city: { title: 'City' },
    loop: { $ref: '#/$defs/loop' },
    odd: true,
  };
  const description = "Finds shops in a city. Use 'head' for the first.\n\nArgs:\n  limit (int): How many.";
  expect(descriptionFaults([{ name: 'shops', description, inputSchema: { $defs, properties } }])).toMatchObject([
    { kind: 'inputs', message: 'It has 3 inputs with no description: city, loop, odd.' },
  ]);
});

test('a deep schema and a long description end quickly', () => {
  let schema = {};
  for (let depth = 0; depth < 1e5; depth++) schema = { anyOf: [schema, schema] };
  expect(kinds('a-'.repeat(1e6), { properties: { deep: schema, bare: {} } })).toEqual(['inputs']);
});

test('tools that read the same make one fault', () => {
  const tools = Array.from({ length: 5000 }, (_, at) => ({ name: `t${at}`, description: 'Finds a shop.' }));
  const others = ['Gives a + b', 'Gives a - b'].map((description) => ({ name: description.slice(8), description }));
  expect(descriptionFaults([...tools, ...others])).toMatchObject([
    { kind: 'same', tool: { name: 't0' }, message: expect.stringMatching(/t8 and 4,991 more\.$/) },
  ]);
});
