import { asArray, asObject, asString, isObject, type JsonObject } from '../../fixture-server/protocol/json.ts';

/** An entry of a server's tool list that has a name. Any other field may be missing, or of any type. */
export interface ServerTool extends JsonObject {
  name: string;
}

export function isTool(entry: unknown): entry is ServerTool {
  return isObject(entry) && typeof entry.name === 'string';
}

export function descriptionOf(tool: ServerTool): string {
  return asString(tool.description)?.trim() ?? '';
}

/** The schema of each input at the top level, by name. */
export function inputsOf(tool: ServerTool): [name: string, schema: JsonObject][] {
  return Object.entries(asObject(asObject(tool.inputSchema).properties)).map(([name, each]) => [name, asObject(each)]);
}

export function requiredOf(schema: unknown): string[] {
  return asArray(asObject(schema).required).filter((name) => typeof name === 'string');
}

/** The words of a name in any convention, in lower case: `dropTable`, `purge-cache` and `getURLInfo` alike. */
export function wordsOf(name: string): string[] {
  return name
    .normalize('NFKC')
    .replace(/\p{Cf}/gu, '')
    .replace(/(\p{Ll}|\d)(\p{Lu})/gu, '$1 $2')
    .replace(/(\p{Lu})(\p{Lu}\p{Ll}{2})/gu, '$1 $2')
    .toLowerCase()
    .split(/[^\p{L}\p{N}]+/u)
    .filter(Boolean);
}
