// Sensible inputs for a tool, made from its schema.
import { asArray, asObject, asString, isObject, type JsonObject } from '../../fixture-server/protocol/json.ts';
import { mismatchOf, resolved } from './schema.ts';
import { requiredOf, type ServerTool, wordsOf } from './tool.ts';

const MOST = { values: 300, depth: 12, items: 20, characters: 2000 };

const BY_FORMAT = new Map([
  ['date', '2025-01-15'],
  ['date-time', '2025-01-15T12:00:00Z'],
  ['time', '12:00:00Z'],
  ['duration', 'PT1S'],
  ['email', 'someone@example.com'],
  ['hostname', 'example.com'],
  ['ipv4', '192.0.2.1'],
  ['ipv6', '2001:db8::1'],
  ['uri', 'https://example.com/'],
  ['url', 'https://example.com/'],
  ['uuid', '3f1c2b6e-8a4d-4c59-9b7e-2d5f6a1c8e90'],
]);

/** By the last words of an input's name. */
const BY_NAME: [RegExp, string | undefined][] = [
  [/(timezone|time zone|tz)$/, 'UTC'],
  [/(^| )(url|uri|link|href|website)s?$/, BY_FORMAT.get('uri')],
  [/(^| )emails?$/, BY_FORMAT.get('email')],
  [/(^| )(date|day)$/, BY_FORMAT.get('date')],
  [/(^| )(timestamp|datetime|since|until)$/, BY_FORMAT.get('date-time')],
  [/(^| )time$/, '12:00'],
  [/(^| )(file|filename|filepath|file path|file name)s?$/, 'README.md'],
  [/(^| )(path|dir|directory|folder|cwd)s?$/, '.'],
  [/(^| )sql$/, 'SELECT 1'],
  [/(^| )(lang|language|locale)$/, 'en'],
  [/(^| )(city|location)$/, 'London'],
  [/(^| )(host|hostname|domain)$/, 'example.com'],
  [/(^| )(uuid|guid)$/, BY_FORMAT.get('uuid')],
  [/(^| )(id|number)s?$/, '1'],
];

const FOR_A_PATTERN = [
  'test',
  '1',
  'a',
  'A',
  'US',
  'USD',
  'TEST',
  '12345',
  'test-1',
  'TEST-1',
  'a/b',
  ...BY_FORMAT.values(),
];

/** An input that says how long the tool is to take. */
export function isDuration(name: string): boolean {
  return /^(duration|delay|wait|sleep|seconds)( |$)/.test(wordsOf(name).join(' '));
}

const numberIn = (value: unknown): number | undefined => (typeof value === 'number' ? value : undefined);

function sampleString(schema: JsonObject, name: string): string {
  const words = wordsOf(name).join(' ');
  const sql =
    words === 'query' && /\b(sql|select)\b/i.test(asString(schema.description) ?? '') ? 'SELECT 1' : undefined;
  const meant =
    BY_FORMAT.get(schema.format as string) ?? sql ?? BY_NAME.find(([pattern]) => pattern.test(words))?.[1] ?? 'test';
  const sized = (text: string): string =>
    text
      .padEnd(Math.min(numberIn(schema.minLength) ?? 0, MOST.characters), text.at(-1))
      .slice(0, numberIn(schema.maxLength));
  const { pattern } = schema;
  if (typeof pattern !== 'string') return sized(meant);
  const candidates = [meant, ...FOR_A_PATTERN].map(sized);
  // One question for all of them, so that a pattern that runs away is waited for once.
  const miss = mismatchOf({ items: { not: { pattern } } }, candidates);
  return candidates[Number(/^\/(\d+)/.exec(miss ?? '')?.[1] ?? 0)] as string;
}

function sampleNumber(schema: JsonObject): number {
  const [above, below] = [numberIn(schema.exclusiveMinimum), numberIn(schema.exclusiveMaximum)];
  const [low, high] = [numberIn(schema.minimum) ?? above ?? -Infinity, numberIn(schema.maximum) ?? below ?? Infinity];
  const step = numberIn(schema.multipleOf) || 1;
  const candidates = [
    step,
    Math.ceil(low / step) * step,
    Math.floor(low / step + 1) * step,
    (low + high) / 2,
    high,
    high - step,
  ];
  return (
    candidates.find(
      (each) => Number.isFinite(each) && each >= low && each <= high && each !== above && each !== below,
    ) ?? 1
  );
}

/** The schema itself, or the first of its alternatives that is not just null. */
export function narrowed(schema: unknown, root: unknown, depth = 0): JsonObject {
  const { anyOf, oneOf, ...own } = resolved(schema, root);
  const branch = asArray(anyOf ?? oneOf).find((each) => asObject(each).type !== 'null');
  return branch === undefined || depth > 4 ? own : narrowed({ allOf: [own, branch] }, root, depth + 1);
}

export function typeOf({ type, properties, items }: JsonObject): string | undefined {
  const named = [type].flat().find((each) => typeof each === 'string' && each !== 'null');
  if (typeof named === 'string') return named;
  if (Object.keys(asObject(properties)).length > 0) return 'object';
  return items ? 'array' : undefined;
}

function sample(given: unknown, name: string, root: unknown, depth: number, budget: { values: number }): unknown {
  if (depth > MOST.depth || budget.values-- <= 0) return null;
  const schema = narrowed(given, root);
  const type = typeOf(schema);
  if ('const' in schema) return schema.const;
  const numeric = type === 'number' || type === 'integer';
  const offered = [schema.default, ...asArray(schema.examples), schema.example, ...asArray(schema.enum)].find(
    (each) => each != null,
  );
  if (offered !== undefined && depth > 0 && !(numeric && isDuration(name) && !schema.enum)) return offered;
  if (numeric) return sampleNumber(schema);
  if (type === 'boolean') return false;
  const below = (each: unknown, key: string): unknown => sample(each, key, root, depth + 1, budget);
  if (type === 'array') {
    const tuple = asArray(schema.prefixItems ?? schema.items);
    const count = Math.min(
      Math.max(numberIn(schema.minItems) ?? 0, depth < 4 ? 1 : 0),
      numberIn(schema.maxItems) ?? MOST.items,
      MOST.items,
    );
    return tuple.length > 0
      ? tuple.map((each) => below(each, name))
      : Array.from({ length: count }, () => below(schema.items, name));
  }
  if (type !== 'object' && depth > 0) return sampleString(schema, name);
  const properties = asObject(schema.properties);
  // Left to its default, such an input could outlast the lab's patience.
  const short = Object.keys(properties).filter(
    (key) => isDuration(key) && /number|integer/.test(typeOf(narrowed(properties[key], root)) ?? ''),
  );
  return Object.fromEntries([...requiredOf(schema), ...short].map((key) => [key, below(properties[key], key)]));
}

/** The required inputs and no others, or why none could be made. */
export function goodInputs({ inputSchema }: ServerTool): JsonObject | string {
  const made = sample(inputSchema, '', inputSchema, 0, { values: MOST.values });
  const inputs = isObject(made) ? made : {};
  const mismatch = mismatchOf(inputSchema, inputs);
  return mismatch ? `No inputs could be made that fit its schema: ${mismatch}.` : inputs;
}

export interface BadInputs {
  kind: 'missing' | 'wrong-type';
  name: string;
  required: boolean;
  inputs: JsonObject;
}

/** Values that no lenient server could take for the type that is due. */
const WRONG: Record<string, unknown> = {
  string: { unexpected: true },
  number: 'not a number',
  integer: 'not a number',
  boolean: { unexpected: true },
  array: 12345,
  object: 12345,
};

/** One call with an input missing and one with a wrong type, as far as the schema plainly forbids them. */
export function badInputs({ inputSchema }: ServerTool, good: JsonObject): BadInputs[] {
  const root = narrowed(inputSchema, inputSchema);
  const [properties, required] = [asObject(root.properties), requiredOf(root)];
  const schemaOf = (name: string): JsonObject => narrowed(properties[name], inputSchema);
  const missing = required
    .filter((name) => !('default' in schemaOf(name)))
    .slice(0, 3)
    .map((name): BadInputs => {
      const { [name]: _, ...inputs } = good;
      return { kind: 'missing', name, required: true, inputs };
    });
  const wrong = [...required, ...Object.keys(properties)]
    .filter((name) => Object.hasOwn(WRONG, typeOf(schemaOf(name)) ?? ''))
    .slice(0, 3)
    .map((name): BadInputs => {
      const inputs = { ...good, [name]: WRONG[typeOf(schemaOf(name)) as string] };
      return { kind: 'wrong-type', name, required: required.includes(name), inputs };
    });
  return [missing, wrong].flatMap((each) => each.find(({ inputs }) => mismatchOf(inputSchema, inputs)) ?? []);
}
