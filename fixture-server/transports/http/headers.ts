// The headers in which the stateless revision mirrors a request's body.
import { asObject, asString, dig, type JsonObject } from '../../protocol/json.ts';
import { META } from '../../protocol/revisions.ts';

export const SESSION_HEADER = 'mcp-session-id';
export const VERSION_HEADER = 'mcp-protocol-version';

const NAMED_BY: Record<string, string> = {
  'tools/call': 'name',
  'prompts/get': 'name',
  'resources/read': 'uri',
  'tasks/get': 'taskId',
  'tasks/update': 'taskId',
  'tasks/cancel': 'taskId',
};

function parameterHeaders(schema: unknown, value: unknown): [string, string][] {
  return Object.entries(asObject(dig(schema, 'properties'))).flatMap(([key, property]): [string, string][] => {
    const [name, given] = [asString(dig(property, 'x-mcp-header')), dig(value, key)];
    if (name === undefined) return parameterHeaders(property, given);
    return given === undefined || typeof given === 'object' ? [] : [[`mcp-param-${name.toLowerCase()}`, String(given)]];
  });
}

/** Each header that a request must carry, with its value before any wrapping. */
export function mirroredHeaders(method: string, params: JsonObject, inputSchema?: unknown): [string, string][] {
  const fields = {
    [VERSION_HEADER]: dig(params, '_meta', META.version),
    'mcp-method': method,
    'mcp-name': dig(params, asString(dig(NAMED_BY, method)) ?? ''),
  };
  const standard = Object.entries(fields).filter((field): field is [string, string] => typeof field[1] === 'string');
  return [...standard, ...parameterHeaders(inputSchema, params.arguments)];
}

/** Undefined for a value that had to be wrapped in Base64 and was not. */
function unwrapped(value: string): string | undefined {
  const encoded = /^=\?base64\?(.*)\?=$/.exec(value)?.[1];
  if (encoded !== undefined) return Buffer.from(encoded, 'base64').toString();
  return /^[\t -~]*$/.test(value) ? value : undefined;
}

/** The first of the wanted headers that is missing or unlike the body. */
export function mismatchedHeader(headers: Record<string, string>, wanted: [string, string][]): string | undefined {
  return wanted.find(([name, value]) => headers[name] === undefined || unwrapped(headers[name]) !== value)?.[0];
}
