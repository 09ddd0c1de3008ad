// The stand-in model accepts anything. This finds what the real provider would have refused.
import { asArray, asObject, dig, isObject, type JsonObject } from '../../fixture-server/protocol/json.ts';
import type { OfferedTool, Part } from '../recording/events.ts';
import type { Turn } from '../recording/turns.ts';
import { clip, thousands } from '../util/text.ts';
import { wasRefused } from './provider-errors.ts';
import { apiNameOf, type ProviderRule, rulesOf } from './provider-rules.ts';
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

/** Protocol buffers take a field's name in snake case too. */
function inCamelCase(key: string): string {
  return key.replace(/_([a-z])/g, (_all, letter: string) => letter.toUpperCase());
}

/** What one schema holds against a rule, leaving aside the schemas inside it. */
function refusedIn(rule: ProviderRule, schema: JsonObject): string | undefined {
  const types = [schema.type].flat();
  if ('arraysNeedItems' in rule)
    return types.includes('array') && schema.items === undefined ? 'an array with no items' : undefined;
  if ('notKeywords' in rule) return rule.notKeywords.find((keyword) => keyword in schema);
  if ('onlyKeywords' in rule) return Object.keys(schema).find((key) => !rule.onlyKeywords.includes(inCamelCase(key)));
  if ('notLists' in rule) {
    const keyword = rule.notLists.find((each) => Array.isArray(schema[each]));
    return keyword && `a list as its ${keyword}`;
  }
  if ('notFormats' in rule)
    return rule.notFormats.includes(schema.format as string) ? `the format ${schema.format}` : undefined;
  if ('closedObjects' in rule)
    return types.includes('object') && schema.additionalProperties !== false
      ? 'an object without additionalProperties: false'
      : undefined;
  if ('allRequired' in rule) {
    const optional = Object.keys(asObject(schema.properties)).find((key) => !asArray(schema.required).includes(key));
    return optional === undefined ? undefined : `the optional property "${optional}"`;
  }
  if ('stringEnums' in rule)
    return asArray(schema.enum).some((value) => typeof value !== 'string' && value !== null)
      ? 'an enum of other values than strings'
      : undefined;
  return undefined;
}

export function toolBreach(
  rule: ProviderRule,
  { name, inputSchema, through }: OfferedTool,
  { tools, toolSetup }: Turn,
): string | undefined {
  // A tool that is only described in text is never declared to the provider.
  if (through) return undefined;
  if (rule.onlyWith) {
    const settings = toolSetup?.toolFlags?.find((group) => group.tools?.includes(name) ?? true);
    if (settings?.flags[rule.onlyWith] !== true) return undefined;
  }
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
  if ('draft2020' in rule) {
    const keyword = subschemas(inputSchema).map(invalidKeyword).find(Boolean);
    return keyword && `its schema's ${keyword} is not valid in JSON Schema 2020-12`;
  }
  const found = subschemas(inputSchema)
    .map((schema) => refusedIn(rule, schema))
    .find(Boolean);
  return found && `its schema has ${found}${rule.onlyWith ? `, and is declared with "${rule.onlyWith}"` : ''}`;
}

function refusesMedium(rule: ProviderRule, { kind, mediaType }: NonNullable<Part['media']>): boolean {
  if ('mediaTypes' in rule) return !asArray(dig(rule.mediaTypes, kind)).includes(mediaType);
  if ('typesOfKind' in rule) {
    const types = dig(rule.typesOfKind, kind);
    return Array.isArray(types) && !types.includes(mediaType);
  }
  return 'notMediaTypes' in rule && rule.notMediaTypes.includes(mediaType);
}

/** From a PNG's header. It is 0 for any other form, of which the fixture serves none. */
function longerSide(base64: string): number {
  const header = Buffer.from(base64.slice(0, 32), 'base64');
  if (header.length < 24 || header.toString('latin1', 12, 16) !== 'IHDR') return 0;
  return Math.max(header.readUInt32BE(16), header.readUInt32BE(20));
}

function partBreach(rule: ProviderRule, { role, media, isError }: Part): string | undefined {
  if (!media) return undefined;
  const { kind, mediaType, data, length = data.length } = media;
  if ('textOnlyRole' in rule)
    return role === rule.textOnlyRole
      ? `or ignores ${mediaType} in a ${role} message, which takes text alone`
      : undefined;
  if ('textOnlyErrors' in rule) return isError ? `${mediaType} in an error result, which takes text alone` : undefined;
  if ('maxImageBase64' in rule)
    return kind === 'image' && length > rule.maxImageBase64
      ? `an image of ${thousands(length)} characters of Base64: its limit is ${thousands(rule.maxImageBase64)}`
      : undefined;
  if ('maxImageSide' in rule)
    return kind === 'image' && longerSide(data) > rule.maxImageSide
      ? `an image with a side of ${thousands(longerSide(data))} pixels: its limit is ${thousands(rule.maxImageSide)}`
      : undefined;
  return refusesMedium(rule, media) ? `${kind} of type ${mediaType}` : undefined;
}

function breach(rule: ProviderRule, turn: Turn): string | undefined {
  const { tools, toolCount, parts } = turn;
  if ('maxTools' in rule)
    return toolCount > rule.maxTools ? `${toolCount} tools in one request: its limit is ${rule.maxTools}` : undefined;
  const refused = parts.map((part) => partBreach(rule, part)).find(Boolean);
  if (refused) return refused;
  for (const tool of tools) {
    const why = toolBreach(rule, tool, turn);
    if (why) return `the tool ${clip(tool.name, 60)}: ${why}`;
  }
  return undefined;
}

/** The first breach of each rule. A live provider has answered for itself, so a rule only explains what it refused. */
export function caveatsIn(view: View): Caveat[] {
  const found = new Map<string, Caveat>();
  for (const turn of view.turns) {
    if (view.live && !wasRefused(view, turn)) continue;
    for (const rule of rulesOf(turn.dialect)) {
      const id = `${turn.dialect}/${rule.id}`;
      const what = found.has(id) ? undefined : breach(rule, turn);
      if (what)
        found.set(id, {
          rule: id,
          seq: turn.seq,
          detail: clip(`${apiNameOf(turn.dialect)} refuses ${what}.`, 300),
          source: rule.source,
        });
    }
  }
  return [...found.values()];
}
