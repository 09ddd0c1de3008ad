// Puts a JSON Schema in a form in which different spellings of one meaning look alike.
import { asArray, asObject, dig, isObject, type JsonObject } from '../../../fixture-server/protocol/json.ts';
import { unique } from '../../util/collections.ts';
import { resolveRef } from '../../util/json-pointer.ts';

/**
 * One way to satisfy a schema: at most one `type` or `const`, and no `$ref`, `enum`, `allOf`, `anyOf` or `oneOf`.
 * Tuples are in the 2020-12 form. The schemas inside it are still as they were written.
 */
export type Alternative = JsonObject;

const MAX_ALTERNATIVES = 256;
const MAX_REFS = 16;

const NUMERIC = ['minimum', 'maximum', 'exclusiveMinimum', 'exclusiveMaximum', 'multipleOf'];

/** The keywords that mean something for one type alone. */
const KEYWORDS_OF: Record<string, string[]> = {
  string: ['minLength', 'maxLength', 'pattern', 'format', 'contentEncoding', 'contentMediaType'],
  number: NUMERIC,
  integer: NUMERIC,
  array: ['items', 'prefixItems', 'minItems', 'maxItems', 'uniqueItems', 'contains', 'unevaluatedItems'],
  object: [
    'properties',
    'required',
    'additionalProperties',
    'patternProperties',
    'propertyNames',
    'minProperties',
    'maxProperties',
    'dependentRequired',
    'unevaluatedProperties',
  ],
};
const TYPED = new Set(Object.values(KEYWORDS_OF).flat());

const NO_MEANING =
  /^(\$schema|\$id|\$anchor|\$comment|\$defs|definitions|title|examples?|deprecated|readOnly|writeOnly|propertyOrdering|x-.*)$/;

function typeOf(value: unknown): string {
  if (value === null) return 'null';
  if (Array.isArray(value)) return 'array';
  return Number.isInteger(value) ? 'integer' : typeof value;
}

function commonType(a: unknown, b: unknown): unknown {
  if (a === b) return a;
  return [a, b].includes('integer') && [a, b].includes('number') ? 'integer' : undefined;
}

/** What satisfies both, or nothing where they exclude each other. */
function both(a: Alternative, b: Alternative): Alternative[] {
  const merged = { ...a, ...b };
  for (const key of Object.keys(a).filter((each) => each in b)) {
    const [x, y] = [a[key], b[key]];
    if (key === 'const' && JSON.stringify(x) !== JSON.stringify(y)) return [];
    if (key === 'type') merged.type = commonType(x, y);
    else if (key === 'required') merged.required = unique([...asArray(x), ...asArray(y)]);
    else if (key === 'description') merged.description = `${x}\n${y}`;
    else if (/^(min|exclusiveMin)/.test(key)) merged[key] = Math.max(Number(x), Number(y));
    else if (/^(max|exclusiveMax)/.test(key)) merged[key] = Math.min(Number(x), Number(y));
    else if (key === 'properties') {
      const [left, right] = [asObject(x), asObject(y)];
      const shared = Object.keys(left).filter((name) => Object.hasOwn(right, name));
      merged.properties = {
        ...left,
        ...right,
        ...Object.fromEntries(shared.map((name) => [name, { allOf: [left[name], right[name]] }])),
      };
    }
  }
  // `items` spares only the places of a tuple that is written beside it, and not those of one in the other part.
  const [forAll] = [a, b].filter((each) => each.items !== undefined && each.prefixItems === undefined);
  if (forAll && Array.isArray(merged.prefixItems))
    merged.prefixItems = merged.prefixItems.map((place) => ({ allOf: [place, forAll.items] }));
  // A closed part refuses the properties that only the other part names.
  for (const closed of [a, b].filter((each) => each.additionalProperties === false)) {
    const named = Object.entries(asObject(merged.properties));
    if (named.length > 0)
      merged.properties = Object.fromEntries(
        named.map(([name, each]) => [name, Object.hasOwn(asObject(closed.properties), name) && each]),
      );
  }
  return 'type' in merged && merged.type === undefined ? [] : [merged];
}

/** The keywords of one schema object, with older drafts' spellings brought up to date. */
function respell({ items, additionalItems, dependencies, ...rest }: JsonObject): Alternative {
  const tuple = Array.isArray(items) ? { prefixItems: items, items: additionalItems } : { items };
  const lists = isObject(dependencies) && Object.values(dependencies).every(Array.isArray);
  const keywords = { [lists ? 'dependentRequired' : 'dependencies']: dependencies, ...tuple, ...rest };
  return Object.fromEntries(
    Object.entries(keywords).filter(([key, value]) => value !== undefined && !NO_MEANING.test(key)),
  );
}

/** Whether no value can satisfy both, as far as types, constants and a discriminating property show. */
function apart(a: Alternative, b: Alternative): boolean {
  const tag = (each: Alternative, name: string): string | undefined =>
    JSON.stringify(dig(each, 'properties', name, 'const'));
  const tagged = Object.keys(asObject(a.properties)).some(
    (name) => tag(a, name) && tag(b, name) && tag(a, name) !== tag(b, name),
  );
  return tagged || both(a, b).length === 0;
}

/** `oneOf` says more than `anyOf` only where its branches can overlap. */
function exclusive(branches: Alternative[]): Alternative[] {
  const overlap = branches.some((a, index) => branches.slice(index + 1).some((b) => !apart(a, b)));
  return overlap ? branches.map((branch) => ({ ...branch, oneOf: 'exactly one branch' })) : branches;
}

/** Leaves out what adds nothing, and gives one spelling to what has two. */
function settle({ unevaluatedProperties, ...rest }: Alternative): Alternative {
  const settled: Alternative = { ...rest, additionalProperties: rest.additionalProperties ?? unevaluatedProperties };
  if (Array.isArray(rest.prefixItems) && rest.maxItems === rest.prefixItems.length)
    Object.assign(settled, { items: false, maxItems: undefined });
  if (JSON.stringify(rest.propertyNames) === '{"type":"string"}') settled.propertyNames = undefined;
  for (const bound of ['minimum', 'maximum'])
    if (Math.abs(Number(rest[bound])) === Number.MAX_SAFE_INTEGER) settled[bound] = undefined;
  const own = typeof rest.type === 'string' ? asArray(dig(KEYWORDS_OF, rest.type)) : [...TYPED];
  return Object.fromEntries(
    Object.entries(settled).filter(([key, value]) => value !== undefined && (!TYPED.has(key) || own.includes(key))),
  );
}

function spread(schema: unknown, root: unknown, refs: number): Alternative[] {
  if (schema === false) return [];
  const { $ref, allOf, anyOf, oneOf, type, enum: values, nullable, ...rest } = asObject(schema);
  const inner = (each: unknown): Alternative[] => spread(each, root, refs);
  const target = refs < MAX_REFS ? resolveRef(root, $ref) : undefined;
  const choices: Alternative[][] = [
    ...($ref === undefined ? [] : [target === undefined ? [{ $ref }] : spread(target, root, refs + 1)]),
    ...asArray(allOf).map(inner),
    ...(Array.isArray(anyOf) ? [anyOf.flatMap(inner)] : []),
    ...(Array.isArray(oneOf) ? [exclusive(oneOf.flatMap(inner))] : []),
    ...(type === undefined ? [] : [[type].flat().map((each) => ({ type: String(each).toLowerCase() }))]),
    ...(Array.isArray(values) ? [values.map((value) => ({ const: value, type: typeOf(value) }))] : []),
    ...('const' in rest ? [[{ type: typeOf(rest.const) }]] : []),
  ];
  const alternatives = choices.reduce(
    (sofar, choice) => sofar.flatMap((a) => choice.flatMap((b) => both(a, b))).slice(0, MAX_ALTERNATIVES),
    [respell(rest)],
  );
  return nullable === true && !alternatives.some((each) => each.type === 'null')
    ? [...alternatives, { type: 'null' }]
    : alternatives;
}

/** No alternatives means that nothing satisfies the schema. `root` is the document in which a `$ref` is looked up. */
export function alternativesOf(schema: unknown, root: unknown): Alternative[] {
  const alternatives = spread(schema, root, 0).map(settle);
  const bare = alternatives.filter((each) => Object.keys(each).every((key) => key === 'type' || key === 'description'));
  const anything = ['null', 'boolean', 'number', 'string', 'array', 'object'].every((type) =>
    bare.some((each) => each.type === type),
  );
  return anything ? [{ description: bare[0]?.description }] : alternatives;
}
