// What in a server's definitions each case of the catalogue is about.
import { asArray, asObject, isObject, type JsonObject } from '../../fixture-server/protocol/json.ts';
import { inputsOf, type ServerTool } from '../connect/tool.ts';
import type { ProviderRule } from '../judge/provider-rules.ts';
import { subschemas } from '../judge/schema/walk.ts';
import type { Surveyed } from './survey.ts';

export const CASES = {
  call: 'tools/call',
  many: 'tools/many',
  pagination: 'tools/pagination',
  nameLength: 'tools/name-length',
  nameCharacters: 'tools/name-characters',
  collision: 'tools/name-collision',
  broken: 'tools/one-broken',
  description: 'tools/description',
  descriptionLength: 'tools/description-length',
  instructions: 'lifecycle/instructions',
  instructionsLength: 'lifecycle/instructions-length',
  rootChoice: 'schema/root-one-of',
  optional: 'schema/optional-property',
  arguments: 'arguments/types',
  crash: 'stdio/crash-recovery',
  silence: 'lifecycle/call-timeout',
} as const;

export interface Trait {
  case: string;
  /** As in "It has …". */
  what: string;
  has(tool: ServerTool, server: Surveyed): boolean;
}

/** A client puts "_" or "-" for what a provider does not take in a name, and a provider takes both of those. */
const collide = (a: string, b: string): boolean =>
  ['_', '-'].some((mark) => a.replace(/[^\w-]/g, mark) === b.replace(/[^\w-]/g, mark));
const anywhere =
  (holds: (schema: JsonObject) => unknown) =>
  (tool: ServerTool): boolean =>
    subschemas(tool.inputSchema).some(holds);
const keyword = (...keys: string[]): Trait['has'] => anywhere((schema) => keys.some((key) => key in schema));

function isRecursive({ inputSchema }: ServerTool): boolean {
  const { $defs, definitions } = asObject(inputSchema);
  const refersTo = (schema: unknown, name: string): boolean =>
    subschemas(schema).some(({ $ref }) => $ref === name || String($ref).endsWith(`/${name}`));
  return (
    refersTo(inputSchema, '#') ||
    Object.entries({ ...asObject($defs), ...asObject(definitions) }).some(([name, each]) => refersTo(each, name))
  );
}

/** Those that are likelier to cost a whole tool come first. */
export const TRAITS: Trait[] = [
  {
    case: CASES.pagination,
    what: 'a place after the first page of the list',
    has: ({ name }, { pages }) => (pages.get(name) ?? 1) > 1,
  },
  {
    case: CASES.broken,
    what: 'no input schema of type "object"',
    has: ({ inputSchema }) => asObject(inputSchema).type !== 'object',
  },
  {
    case: CASES.collision,
    what: "a name that differs from another's only in its punctuation or its letters outside ASCII",
    has: (tool, { tools }) => tools.some((other) => other !== tool && collide(other.name, tool.name)),
  },
  { case: CASES.nameLength, what: 'a long name', has: ({ name }) => name.length > 40 },
  {
    case: CASES.nameCharacters,
    what: 'a name with more than letters, digits, "_" and "-"',
    has: ({ name }) => /[^\w-]/.test(name),
  },
  {
    case: CASES.rootChoice,
    what: 'a choice at the root of its schema',
    has: ({ inputSchema }) => ['oneOf', 'anyOf'].some((key) => key in asObject(inputSchema)),
  },
  {
    case: 'schema/property-names',
    what: 'an unusual name for an input',
    has: (tool) => inputsOf(tool).some(([name]) => !/^[\w.-]{1,64}$/.test(name)),
  },
  {
    case: 'schema/boolean-schema',
    what: 'true or false as the schema of an input',
    has: anywhere(({ properties }) => Object.values(asObject(properties)).some((each) => !isObject(each))),
  },
  {
    case: 'schema/dialect-draft-07',
    what: "a tuple in draft 7's form",
    has: anywhere(({ items }) => Array.isArray(items)),
  },
  {
    case: 'schema/dialect-2020-12',
    what: 'keywords of JSON Schema 2020-12',
    has: keyword('dependentRequired', 'unevaluatedProperties'),
  },
  { case: 'schema/tuple', what: 'a tuple', has: keyword('prefixItems') },
  { case: 'schema/recursive-ref', what: 'a schema that refers to itself', has: isRecursive },
  { case: 'schema/ref-defs', what: 'a $ref', has: keyword('$ref') },
  {
    case: 'schema/array-without-items',
    what: 'an array with no items',
    has: anywhere((each) => each.type === 'array' && !each.items && !each.prefixItems),
  },
  { case: 'schema/type-array', what: 'a list of types', has: anywhere(({ type }) => Array.isArray(type)) },
  { case: 'schema/all-of', what: 'an allOf', has: keyword('allOf') },
  {
    case: 'schema/any-of',
    what: 'a choice of schemas',
    has: (tool) =>
      subschemas(tool.inputSchema)
        .slice(1)
        .some((each) => each.anyOf ?? each.oneOf),
  },
  {
    case: 'schema/constraints',
    what: 'bounds or a pattern',
    has: keyword('minimum', 'maximum', 'minLength', 'maxLength', 'pattern', 'minItems', 'maxItems'),
  },
  { case: 'schema/formats', what: 'a format', has: keyword('format') },
  { case: 'schema/defaults', what: 'a default', has: keyword('default') },
  { case: 'schema/const', what: 'a const', has: keyword('const') },
  { case: 'schema/enum', what: 'an enum', has: keyword('enum') },
  {
    case: CASES.optional,
    what: 'an optional input',
    has: anywhere(({ properties, required }) =>
      Object.keys(asObject(properties)).some((name) => !asArray(required).includes(name)),
    ),
  },
];

/** By the words in which a difference between two schemas is told. */
const BY_CHANGE: [RegExp, string][] = [
  [/^lost default/, 'schema/defaults'],
  [/^lost description/, 'schema/property-descriptions'],
  [/^(lost )?format/, 'schema/formats'],
  [/^(lost )?((exclusive)?(min|max)\w*|pattern|multipleOf|uniqueItems)\b/i, 'schema/constraints'],
  [/^lost (dependent|unevaluated)/, 'schema/dialect-2020-12'],
];

export function caseOfChange(
  { path, change }: { path: string; change: string },
  tool: ServerTool,
  server: Surveyed,
): string {
  const named = BY_CHANGE.find(([words]) => words.test(change))?.[1];
  if (named) return named;
  if (path.endsWith('/*') || /propertyNames/.test(change)) return 'schema/free-form-object';
  // Only the input that changed can explain the change.
  const [, input] = path.split('/');
  const { properties, oneOf, anyOf, ...root } = asObject(tool.inputSchema);
  const own = input
    ? { ...tool, inputSchema: { ...root, properties: { [input]: asObject(properties)[input] ?? {} } } }
    : tool;
  const trait = TRAITS.slice(TRAITS.findIndex((each) => each.case === CASES.rootChoice)).find(
    (each) => !/constraints|formats|defaults|optional/.test(each.case) && each.has(own, server),
  );
  if (trait) return trait.case;
  if (oneOf || anyOf) return CASES.rootChoice;
  return /required/.test(change) ? CASES.optional : 'schema/nested-objects';
}

export function caseOfRule(rule: ProviderRule, name: string): string {
  if ('toolName' in rule)
    return rule.toolName.test(name.slice(0, 20)) && !/[^\w-]/.test(name) ? CASES.nameLength : CASES.nameCharacters;
  if ('uniqueToolNames' in rule) return CASES.collision;
  if ('notAtRoot' in rule) return CASES.rootChoice;
  if ('propertyName' in rule) return 'schema/property-names';
  if ('arraysNeedItems' in rule) return 'schema/array-without-items';
  if ('closedObjects' in rule) return 'schema/free-form-object';
  if ('allRequired' in rule) return 'schema/optional-property';
  if ('notFormats' in rule) return 'schema/formats';
  if ('stringEnums' in rule) return 'schema/enum';
  if ('notLists' in rule) return rule.notLists.includes('type') ? 'schema/type-array' : 'schema/dialect-draft-07';
  if ('notKeywords' in rule || 'onlyKeywords' in rule) return 'schema/dialect-2020-12';
  return 'draft2020' in rule ? 'schema/dialect-draft-07' : CASES.broken;
}

/** What about a server as a whole may keep a client from connecting. */
export function obstaclesOf({ transport, statelessOnly, noisy }: Surveyed): { case: string; what: string }[] {
  return [
    ...(transport === 'sse' ? [{ case: 'http/legacy-sse', what: 'is on the old HTTP+SSE transport' }] : []),
    ...(statelessOnly ? [{ case: 'version/2026-07-28', what: 'speaks only 2026-07-28' }] : []),
    ...(noisy ? [{ case: 'stdio/stdout-noise', what: 'writes more than messages to stdout' }] : []),
  ];
}
