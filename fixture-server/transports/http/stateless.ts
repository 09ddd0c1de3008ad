// Streamable HTTP in the stateless revision: each POST stands alone, and closing it cancels its request.
import type { Fixture } from '../../core/fixture.ts';
import { Session } from '../../core/session.ts';
import { dig, isObject, type JsonObject } from '../../protocol/json.ts';
import { ERROR, type Message, type Payload, RpcError } from '../../protocol/jsonrpc.ts';
import { META, STATELESS_REVISION } from '../../protocol/revisions.ts';
import type { HttpExchange } from './exchange.ts';
import { mirroredHeaders, mismatchedHeader, SESSION_HEADER, VERSION_HEADER } from './headers.ts';

const STATUS_OF_ERROR = new Map<unknown, number>([
  [ERROR.parse, 400],
  [ERROR.invalidRequest, 400],
  [ERROR.headerMismatch, 400],
  [ERROR.missingCapability, 400],
  [ERROR.unsupportedVersion, 400],
  [ERROR.unknownMethod, 404],
]);

/** Whatever is not plainly part of a session is served statelessly, by a fixture that can. */
export function isStateless(fixture: Fixture, { headers }: HttpExchange, { messages: [first] }: Payload): boolean {
  if (!fixture.speaks.includes(STATELESS_REVISION)) return false;
  if (first?.type === 'request' && first.method === 'initialize') return false;
  const named = first && 'params' in first ? dig(first.params, '_meta', META.version) : undefined;
  if (named === STATELESS_REVISION || headers[VERSION_HEADER] === STATELESS_REVISION) return true;
  return headers[SESSION_HEADER] === undefined;
}

function headerError(
  fixture: Fixture,
  { headers }: HttpExchange,
  message: Message | undefined,
): JsonObject | undefined {
  if (message?.type !== 'request' || dig(message.params, '_meta', META.version) === undefined) return undefined;
  const { id, method, params } = message;
  const tool = method === 'tools/call' ? fixture.catalog.tools.find(({ name }) => name === params.name) : undefined;
  const name = mismatchedHeader(headers, mirroredHeaders(method, params, tool?.inputSchema));
  return name
    ? new RpcError(ERROR.headerMismatch, `The ${name} header is missing or unlike the body`).toResponse(id)
    : undefined;
}

function statusOf(answer: unknown, request: Message | undefined): number {
  const code = dig(answer, 'error', 'code');
  const meta = request?.type === 'request' ? request.params._meta : undefined;
  const bare = dig(meta, META.version) === undefined || !isObject(dig(meta, META.capabilities));
  return STATUS_OF_ERROR.get(code) ?? (code === ERROR.invalidParams && bare ? 400 : 200);
}

export async function postStateless(fixture: Fixture, exchange: HttpExchange, payload: Payload): Promise<void> {
  const [first] = payload.messages;
  const refusal = payload.messages.map((message) => headerError(fixture, exchange, message)).find(Boolean);
  if (refusal) return exchange.respond(400, {}, refusal);

  let streaming = false;
  const send = (message: JsonObject | JsonObject[]): void => {
    if (!streaming) exchange.openStream();
    streaming = true;
    exchange.writeMessage(message);
  };
  const session = new Session(fixture, () => {});
  exchange.closed.addEventListener('abort', () => session.close());
  const answer = await session.receive(payload, { send });
  const status = answer ? statusOf(answer, first) : 202;
  if (!streaming && !(status === 200 && exchange.style.alwaysStream)) return exchange.respond(status, {}, answer);
  if (answer) send(answer);
  exchange.endStream();
}
