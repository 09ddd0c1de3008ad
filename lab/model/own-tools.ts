// The client's own tools through which a model reaches an MCP server, found by name and schema.
import { asArray, asObject, dig, type JsonObject } from '../../fixture-server/protocol/json.ts';
import type { DeclaredTool } from './dialect.ts';

export interface OwnCall {
  name: string;
  input: JsonObject;
  /** The client's own tool through which it has to go. */
  through?: string | undefined;
}

function words({ name }: DeclaredTool): string[] {
  return name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .split(/[^a-z]+/);
}

function has(tool: DeclaredTool, pattern: RegExp): boolean {
  return words(tool).some((word) => pattern.test(word));
}

export function keysOf(tool: DeclaredTool): string[] {
  return Object.keys(asObject(dig(tool.inputSchema, 'properties')));
}

function callOf(tool: DeclaredTool | undefined, serverName: string, uri?: string): OwnCall | undefined {
  if (!tool) return undefined;
  const keys = keysOf(tool);
  const serverKey = keys.find((key) => /server|mcp_?name/i.test(key));
  const uriKey = keys.find((key) => /ur[il]$/i.test(key)) ?? 'uri';
  return {
    name: tool.name,
    through: tool.through,
    input: { ...(serverKey ? { [serverKey]: serverName } : {}), ...(uri ? { [uriKey]: uri } : {}) },
  };
}

/** Of the tools with all of these words in their names, the one with the fewest others: not "read resource folder". */
export function closest(own: DeclaredTool[], ...patterns: RegExp[]): DeclaredTool | undefined {
  const candidates = own.filter((tool) => patterns.every((pattern) => has(tool, pattern)));
  return candidates.sort((a, b) => words(a).length - words(b).length)[0];
}

export function listResources(own: DeclaredTool[], serverName: string, templates: boolean): OwnCall | undefined {
  const candidates = own.filter((tool) => has(tool, /^templates?$/) === templates);
  return callOf(closest(candidates, /^list$/, /^resources?$/), serverName);
}

export function readResource(own: DeclaredTool[], serverName: string, uri: string): OwnCall | undefined {
  return callOf(closest(own, /^(read|get|fetch|access)$/, /^resource$/), serverName, uri);
}

/** A way to be given another turn: the driver's call for that, or one that changes nothing and needs no argument. */
export function idleCall(own: DeclaredTool[], named?: { tool: string; with: JsonObject }): OwnCall | undefined {
  if (named && own.some(({ name }) => name === named.tool)) return { name: named.tool, input: named.with };
  const needsNothing = (tool: DeclaredTool): boolean => asArray(dig(tool.inputSchema, 'required')).length === 0;
  const tool = own.find(
    (each) => /^(list|ls|noop|ping)$/.test(words(each)[0] ?? '') && needsNothing(each) && !each.through,
  );
  return tool && { name: tool.name, input: {} };
}

export function reachesResources(tool: DeclaredTool): boolean {
  return has(tool, /^resources?$/);
}
