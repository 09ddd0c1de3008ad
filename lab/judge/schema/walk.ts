import { asObject, isObject, type JsonObject } from '../../../fixture-server/protocol/json.ts';

const HOLD_SCHEMAS = [
  'items',
  'prefixItems',
  'additionalItems',
  'additionalProperties',
  'anyOf',
  'oneOf',
  'allOf',
  'not',
  'if',
  'then',
  'else',
  'contains',
  'propertyNames',
];
const HOLD_MAPS = ['properties', 'patternProperties', '$defs', 'definitions'];

/** A schema and every schema written inside it. A property that is merely named like a keyword is not mistaken for one. */
export function subschemas(schema: unknown): JsonObject[] {
  if (!isObject(schema)) return [];
  const inner = [
    ...HOLD_SCHEMAS.flatMap((key) => schema[key]),
    ...HOLD_MAPS.flatMap((key) => Object.values(asObject(schema[key]))),
  ];
  return [schema, ...inner.flatMap(subschemas)];
}
