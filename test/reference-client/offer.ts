// How the reference client shows a server's tools to its model.
import { asArray, asObject, dig, isObject, type JsonObject } from '../../fixture-server/protocol/json.ts';
import { carried, fault } from './faults.ts';

const KNOWN_FIELDS = ['name', 'description', 'inputSchema', 'outputSchema'];

function properties(schema: unknown): JsonObject {
  return asObject(dig(schema, 'properties'));
}

/** What a client does for a provider's strict mode: every property is required, and an optional one may be null. */
function strict(schema: JsonObject): JsonObject {
  const entries = Object.entries(properties(schema)).map(([name, each]) => [
    name,
    asArray(schema.required).includes(name) ? each : { anyOf: [each, { type: 'null' }] },
  ]);
  return { properties: Object.fromEntries(entries), required: Object.keys(properties(schema)) };
}

function reshape(value: unknown, depth = 0): unknown {
  if (Array.isArray(value)) return value.map((item) => reshape(item, depth));
  if (!isObject(value)) return value;
  if (typeof value.$ref === 'string' && value.$ref.startsWith('http') && fault('fetch-refs'))
    void fetch(value.$ref).catch(() => {});
  const kept = Object.entries(value).filter(
    ([key]) => !fault(`strip:${key}`) && !(key === 'properties' && depth > 0 && fault('shallow-schema')),
  );
  return {
    ...Object.fromEntries(kept.map(([key, item]) => [key, reshape(item, depth + 1)])),
    ...(value.properties && fault('require-all') ? { required: Object.keys(properties(value)) } : {}),
    ...(value.properties && fault('strict-mode') ? strict(value) : {}),
    ...(value.type === 'object' && fault('close-objects') ? { additionalProperties: false } : {}),
    ...(value.type === 'array' && fault('guess-items') ? { items: { type: 'string' } } : {}),
  };
}

function usable({ name, inputSchema, _meta }: JsonObject, index: number): boolean {
  const headers = Object.values(properties(inputSchema)).map((property) => dig(property, 'x-mcp-header') ?? 'none');
  const visibility = asArray(dig(_meta, 'ui', 'visibility') ?? ['model']);
  const dropped = [
    dig(inputSchema, 'type') !== 'object',
    headers.some((header) => !/^[\w-]+$/.test(String(header))) && !fault('keep-invalid-header'),
    !visibility.includes('model') && !fault('no-apps'),
    fault('needs-properties') && !dig(inputSchema, 'properties'),
    fault('cap-tools') && index >= 128,
    fault('short-names') && String(name).length > 60,
    fault('plain-names') && !/^[a-z_]+$/.test(String(name)),
  ];
  return !dropped.includes(true);
}

function fitsStrictParser(tool: JsonObject): boolean {
  const plain =
    dig(tool.inputSchema, 'type') === 'object' && Object.values(properties(tool.inputSchema)).every(isObject);
  return plain && Object.keys(tool).every((key) => KNOWN_FIELDS.includes(key));
}

/** The declarations, by the name that the model is given, each with the tool's true name. */
export function offer(tools: JsonObject[]): Map<string, { trueName: string; declaration: JsonObject }> {
  if (fault('strict-list') && !tools.every(fitsStrictParser)) return new Map();
  return new Map(
    tools.filter(usable).map((tool) => {
      const trueName = String(tool.name);
      const name = `fx_${trueName.replaceAll('.', fault('blunt-rename') ? '_' : '-dot-')}`.slice(0, 128);
      const description = fault('drop-descriptions') ? undefined : carried(String(tool.description));
      return [name, { trueName, declaration: { name, description, input_schema: reshape(tool.inputSchema) } }];
    }),
  );
}
