// Tools that a client does not declare: found by its search or in its code mode, and called through one of its own.
import { asString, dig, isObject, type JsonObject, tryParse } from '../../fixture-server/protocol/json.ts';
import { callJson } from '../cases/placeholders.ts';
import { unique } from '../util/collections.ts';
import type { Conversation, DeclaredTool } from './dialect.ts';
import { closest, keysOf, type OwnCall } from './own-tools.ts';

/** More than any case has tools, so that a search's own default does not pass for the client's limit. */
const SEARCH_LIMIT = 500;

export function searchTool(own: DeclaredTool[]): DeclaredTool | undefined {
  return closest(own, /^(search|find)$/, /^tools?$/);
}

export function codeTool(own: DeclaredTool[]): DeclaredTool | undefined {
  return own.find(({ form, description }) => form === 'code' && description?.includes('ALL_TOOLS'));
}

/** A generic "use MCP tool". */
export function dispatcher(own: DeclaredTool[]): DeclaredTool | undefined {
  return closest(own, /^(use|call|invoke|execute)$/, /^tool$/);
}

export function isGateway(tool: DeclaredTool): boolean {
  return [searchTool, codeTool, dispatcher].some((find) => find([tool]));
}

/** The stretches of a text that may be JSON objects, outermost only. */
function objectsIn(text: string): string[] {
  const objects: string[] = [];
  let [depth, from] = [0, 0];
  for (const { 0: token, index } of text.matchAll(/"(?:[^"\\\n]|\\.)*"|[{}]/g)) {
    if (token === '{' && depth++ === 0) from = index;
    if (token === '}' && depth > 0 && --depth === 0) objects.push(text.slice(from, index + 1));
  }
  return objects;
}

function isDeclaration(value: unknown): value is JsonObject & { name: string; description: string } {
  return isObject(value) && typeof value.name === 'string' && typeof value.description === 'string';
}

/** What is left of a text once the declarations that the lab can read are taken out. */
export function withoutDeclarations(text: string): string {
  return objectsIn(text).reduce((rest, json) => {
    const kept = JSON.stringify(tryParse(json), (_key, value: unknown) => (isDeclaration(value) ? null : value));
    return rest.replace(json, () => kept ?? json);
  }, text);
}

function declarationsIn(value: unknown): DeclaredTool[] {
  if (!isObject(value) && !Array.isArray(value)) return [];
  if (!isDeclaration(value)) return Object.values(value).flatMap(declarationsIn);
  const { name, description, parameters, parametersJsonSchema, inputSchema, input_schema } = value;
  return [{ name, description, inputSchema: parametersJsonSchema ?? parameters ?? inputSchema ?? input_schema }];
}

/** The tools that the conversation declares in its text, where the client has a way to call such a one. */
export function toolsInText({ tools, parts }: Conversation): DeclaredTool[] {
  const through = codeTool(tools) ?? dispatcher(tools);
  if (!through) return [];
  const texts = [...parts.map(({ text }) => text), through.description];
  const found = texts.flatMap((text) =>
    objectsIn(text ?? '')
      .map(tryParse)
      .flatMap(declarationsIn),
  );
  const fresh = found.filter(({ name }) => !tools.some((tool) => tool.name === name));
  return [...new Map(fresh.map((tool) => [tool.name, { ...tool, through: through.name }])).values()];
}

/** The call of a tool, direct or through the client's own. */
export function reach(
  tool: { name: string; through?: string | undefined },
  input: JsonObject,
  own: DeclaredTool[],
  serverName: string,
): OwnCall {
  const gateway = own.find(({ name }) => name === tool.through);
  if (!gateway) return { name: tool.name, input };
  if (gateway.form === 'code')
    return {
      name: gateway.name,
      input: { input: `text(await tools[${JSON.stringify(tool.name)}](${callJson(input)}))` },
    };
  const keys = keysOf(gateway);
  const serverKey = keys.find((key) => /server/i.test(key));
  const nameKey = keys.find((key) => key !== serverKey && /name|tool/i.test(key)) ?? 'name';
  const inputKey = keys.find((key) => /arg|input|param/i.test(key)) ?? 'arguments';
  const asText = dig(gateway.inputSchema, 'properties', inputKey, 'type') === 'string';
  return {
    name: gateway.name,
    input: {
      ...(serverKey ? { [serverKey]: serverName } : {}),
      [nameKey]: tool.name,
      [inputKey]: asText ? callJson(input) : input,
    },
  };
}

/**
 * A search for the server's tools, as a model that had read the request would make it. Where the client names the tools
 * that it holds back and takes `select:`, it asks for all of the server's that are not loaded yet.
 */
export function searchCall(
  conversation: Conversation,
  known: DeclaredTool[],
  serverName: string,
  wanted: string[],
): OwnCall | undefined {
  const [search, code] = [searchTool(conversation.tools), codeTool(conversation.tools)];
  if (code)
    return {
      name: code.name,
      input: { input: `text(ALL_TOOLS.filter((tool) => tool.name.includes("${serverName}")))` },
    };
  if (!search) return undefined;
  const limitKey = keysOf(search).find((key) => /limit|max/i.test(key));
  const limit = limitKey
    ? { [limitKey]: Number(dig(search.inputSchema, 'properties', limitKey, 'maximum') ?? SEARCH_LIMIT) }
    : {};
  const queryKey = keysOf(search).find((key) => key !== limitKey) ?? 'query';
  if (!JSON.stringify([search.description, search.inputSchema]).includes('select:')) {
    return { name: search.name, input: { [queryKey]: [serverName, ...wanted].join(' '), ...limit } };
  }
  const said = [
    search.description,
    ...conversation.parts.map(({ role, text }) => (role === 'assistant' ? '' : asString(text))),
  ].join('\n');
  const pattern = new RegExp(
    String.raw`\bmcp_+${serverName}_+[\w.-]*\w|\b(?:List|Read)McpResources?Tool\b|\b(?:list|read)_mcp_resources?\b`,
    'g',
  );
  const names = unique(said.match(pattern) ?? []).filter((name) => !known.some((tool) => tool.name === name));
  return names.length > 0
    ? { name: search.name, input: { [queryKey]: `select:${names.join(',')}`, ...limit } }
    : undefined;
}
