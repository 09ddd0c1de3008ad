// The stand-in model accepts anything. This finds what the real provider would have refused.
import { asArray, asObject, dig, isObject, type JsonObject } from '../../fixture-server/protocol/json.ts';
import type { OfferedTool, Part } from '../recording/events.ts';
import type { Turn } from '../recording/turns.ts';
import { clip } from '../util/text.ts';
import { type ProviderRule, rulesOf } from './provider-rules.ts';
import { subschemas } from './schema/walk.ts';
import type { Caveat } from './verdict.ts';
import type { View } from './view.ts';

const TYPES = ['null', 'boolean', 'object', 'array', 'number', 'integer', 'string'];

/** The forms of older drafts, and the slips, that the 2020-12 meta-schema refuses. */
function invalidKeyword(schema: JsonObject): string | undefined {
  if (Array.isArray(schema.items)) return 'items';
  if ('type' in schema && ![schema.type].flat().every((type) => TYPES.includes(type as string))) return 'type';
  if ('required' in schema && !Array.isArray(schema.required)) return 'required';
  return ['exclusiveMinimum', 'exclusiveMaximum'].find((keyword) => typeof schema[keyword] === 'boolean');
}

export function toolBreach(
  rule: ProviderRule,
  { name, inputSchema, through }: OfferedTool,
  tools: OfferedTool[],
): string | undefined {
  // A tool that is only described in text is never declared to the provider.
  if (through) return undefined;
  if ('toolName' in rule)
    return rule.toolName.test(name) ? undefined : `its name does not match ${rule.toolName.source}`;
  if ('uniqueToolNames' in rule)
    return tools.filter((each) => each.name === name).length > 1 ? 'another has the same name' : undefined;
  if ('rootType' in rule)
    return String(dig(inputSchema ?? { type: rule.rootType }, 'type')).toLowerCase() === rule.rootType
      ? undefined
      : `its schema is not of type ${rule.rootType}`;
  if ('notAtRoot' in rule) {
    const keyword = rule.notAtRoot.find((each) => isObject(inputSchema) && each in inputSchema);
    return keyword && `its schema has ${keyword} at the root`;
  }
  if ('propertyName' in rule) {
    const key = Object.keys(asObject(dig(inputSchema, 'properties'))).find((each) => !rule.propertyName.test(each));
    return key === undefined ? undefined : `its property "${key}" does not match ${rule.propertyName.source}`;
  }
  if ('arraysNeedItems' in rule) {
    const bare = subschemas(inputSchema).some(
      (each) => [each.type].flat().includes('array') && each.items === undefined,
    );
    return bare ? 'its schema has an array with no items' : undefined;
  }
  const keyword = 'draft2020' in rule ? subschemas(inputSchema).map(invalidKeyword).find(Boolean) : undefined;
  return keyword && `its schema's ${keyword} is not valid in JSON Schema 2020-12`;
}

function refusesMedium(rule: ProviderRule, { kind, mediaType }: NonNullable<Part['media']>): boolean {
  if ('mediaTypes' in rule) return !asArray(dig(rule.mediaTypes, kind)).includes(mediaType);
  if ('typesOfKind' in rule) {
    const types = dig(rule.typesOfKind, kind);
    return Array.isArray(types) && !types.includes(mediaType);
  }
  return 'notMediaTypes' in rule && rule.notMediaTypes.includes(mediaType);
}

function breach(rule: ProviderRule, { tools, toolCount, parts }: Turn): string | undefined {
  if ('maxTools' in rule)
    return toolCount > rule.maxTools ? `${toolCount} tools in one request: its limit is ${rule.maxTools}` : undefined;
  if ('textOnlyRole' in rule) {
    const misplaced = parts.find(({ role, media }) => media && role === rule.textOnlyRole)?.media;
    // Newer models answer such a request, without seeing the medium.
    return misplaced && `or ignores ${misplaced.mediaType} in a ${rule.textOnlyRole} message, which takes text alone`;
  }
  const refused = parts.find(({ media }) => media && refusesMedium(rule, media))?.media;
  if (refused) return `${refused.kind} of type ${refused.mediaType}`;
  for (const tool of tools) {
    const why = toolBreach(rule, tool, tools);
    if (why) return `the tool ${clip(tool.name, 60)}: ${why}`;
  }
  return undefined;
}

/** The first breach of each rule. */
export function caveatsIn({ turns }: View): Caveat[] {
  const found = new Map<string, Caveat>();
  for (const turn of turns) {
    for (const rule of rulesOf(turn.dialect)) {
      const id = `${turn.dialect}/${rule.id}`;
      const what = found.has(id) ? undefined : breach(rule, turn);
      if (what)
        found.set(id, {
          rule: id,
          seq: turn.seq,
          detail: clip(`The provider refuses ${what}.`, 300),
          source: rule.source,
        });
    }
  }
  return [...found.values()];
}
