import { isLosslessNumber, type LosslessNumber, parse, stringify } from 'lossless-json';
import { dig, isObject, type JsonObject, tryParse } from './json.ts';
import { LIMITS } from './limits.ts';

export const ERROR = {
  parse: -32700,
  invalidRequest: -32600,
  unknownMethod: -32601,
  invalidParams: -32602,
  internal: -32603,
  resourceMissing: -32002,
  headerMismatch: -32020,
  missingCapability: -32021,
  unsupportedVersion: -32022,
} as const;

export type Id = string | number | LosslessNumber;

export class RpcError extends Error {
  constructor(
    readonly code: number,
    message: string,
    readonly data?: unknown,
  ) {
    super(message);
  }

  toResponse(id: Id | null | undefined): JsonObject {
    return { jsonrpc: '2.0', id, error: { code: this.code, message: this.message, data: this.data } };
  }
}

export type Message =
  | { type: 'request'; id: Id; method: string; params: JsonObject }
  | { type: 'notification'; method: string; params: JsonObject }
  | { type: 'response'; id: Id | null; result?: unknown; error?: unknown }
  | { type: 'invalid'; id: Id | null; error: RpcError };

/** What one line or one HTTP body holds. */
export interface Payload {
  batch: boolean;
  messages: Message[];
  /** Set for a batch past the limit, whose messages are not read. */
  tooLarge?: boolean;
}

function invalid(id: Id | null, message: string, code: number = ERROR.invalidRequest): Message {
  return { type: 'invalid', id, error: new RpcError(code, message) };
}

function classify(value: unknown): Message {
  if (!isObject(value)) return invalid(null, 'A message must be an object');
  const { id: given, method, params = {} } = value;
  const id = typeof given === 'string' || typeof given === 'number' || isLosslessNumber(given) ? given : null;
  if (value.jsonrpc !== '2.0') return invalid(id, 'jsonrpc must be "2.0"');
  if (method === undefined && ('result' in value || 'error' in value)) {
    return { type: 'response', id, result: value.result, error: value.error };
  }
  if (typeof method !== 'string') return invalid(id, 'method must be a string');
  if (typeof params !== 'object' || params === null) return invalid(id, 'params must be an object');
  if (given === undefined) return { type: 'notification', method, params: isObject(params) ? params : {} };
  if (id === null) return invalid(null, 'id must be a string or a number');
  if (!isObject(params)) return invalid(id, 'params must be an object', ERROR.invalidParams);
  return { type: 'request', id, method, params };
}

function hasRoundedId(value: unknown): boolean {
  const id = dig(value, 'id');
  return typeof id === 'number' && Math.abs(id) > Number.MAX_SAFE_INTEGER;
}

/** Ids past 2^53 have to be echoed digit for digit, which JSON.parse cannot do. */
function restoreIds(text: string, values: unknown[]): void {
  try {
    const exact = [parse(text)].flat();
    values.forEach((value, index) => {
      if (isObject(value) && hasRoundedId(value)) value.id = dig(exact[index], 'id');
    });
  } catch {
    // The exact parser is stricter (it refuses repeated keys); the rounded id is the best that is left.
  }
}

/** Reads any text. What is not JSON-RPC comes back as an `invalid` message with the error it is owed. */
export function decode(text: string): Payload {
  const value = tryParse(text);
  if (value === undefined) return { batch: false, messages: [invalid(null, 'Parse error', ERROR.parse)] };
  const values = Array.isArray(value) ? value : [value];
  if (values.length === 0) return { batch: false, messages: [invalid(null, 'A batch must not be empty')] };
  if (values.length > LIMITS.batchMessages) return { batch: true, messages: [], tooLarge: true };
  if (values.some(hasRoundedId)) restoreIds(text, values);
  return { batch: Array.isArray(value), messages: values.map(classify) };
}

export function encode(message: JsonObject | JsonObject[]): string {
  const exact = [message].flat().some((each) => isLosslessNumber(each.id));
  return exact ? (stringify(message) as string) : JSON.stringify(message);
}

/** Equal for equal ids; the number 1 and the string "1" differ. */
export function idKey(id: unknown): string {
  return typeof id === 'number' || isLosslessNumber(id) ? `#${id.toString()}` : `"${typeof id === 'string' ? id : ''}`;
}
