// Puts a JSON Schema in a form in which different spellings of one meaning look alike.
import { asArray, asObject, isObject, type JsonObject } from '../../../fixture-server/json.ts';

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
    else if (key === 'required') merged.required = [...new Set([...asArray(x), ...asArray(y)])];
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
  return 'type' in merged && merged.type === undefined ? [] : [merged];
}

function resolve(root: unknown, ref: string): unknown {
  if (!/^#(\/|$)/.test(ref)) return undefined;
  const keys = ref
    .split('/')
    .slice(1)
    .map((key) => key.replace(/%24/g, '$').replaceAll('~1', '/').replaceAll('~0', '~'));
  return keys.reduce((at, key) => (typeof at === 'object' && at !== null ? (at as JsonObject)[key] : undefined), root);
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

function spread(schema: unknown, root: unknown, refs: number): Alternative[] {
  if (schema === false) return [];
  const { $ref, allOf, anyOf, oneOf, type, enum: values, nullable, ...rest } = asObject(schema);
  const inner = (each: unknown): Alternative[] => spread(each, root, refs);
  const target = typeof $ref === 'string' && refs < MAX_REFS ? resolve(root, $ref) : undefined;
  const choices: Alternative[][] = [
    ...($ref === undefined ? [] : [target === undefined ? [{ $ref }] : spread(target, root, refs + 1)]),
    ...asArray(allOf).map(inner),
    ...[anyOf, oneOf].filter(Array.isArray).map((branches) => branches.flatMap(inner)),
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
  return spread(schema, root, 0).map((alternative) => {
    if (typeof alternative.type !== 'string') return alternative;
    const own = Object.hasOwn(KEYWORDS_OF, alternative.type) ? KEYWORDS_OF[alternative.type] : [];
    return Object.fromEntries(Object.entries(alternative).filter(([key]) => !TYPED.has(key) || own?.includes(key)));
  });
}
