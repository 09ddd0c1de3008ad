// The Anthropic Messages API.
import { nanoid } from 'nanoid';
import { asArray, asObject, asString, dig, isObject, type JsonObject } from '../../../fixture-server/json.ts';
import type { ModelCall, Part } from '../../recording/events.ts';
import { type Conversation, type Dialect, eventStream, type Reply } from '../dialect.ts';

function readCall({ id, name, input }: JsonObject): ModelCall {
  return { id: String(id), name: String(name), arguments: JSON.stringify(input ?? {}) };
}

function readContent(content: unknown, place: Part, into: Conversation): void {
  for (const block of [content ?? []].flat()) {
    const fields = asObject(block);
    const source = asObject(fields.source);
    const text = asString(fields.type === 'text' ? fields.text : source.type === 'text' ? source.data : block);
    if (text !== undefined) into.parts.push({ ...place, text });
    else if (source.type === 'base64') {
      const media = { kind: String(fields.type), mediaType: String(source.media_type), data: String(source.data) };
      into.parts.push({ ...place, media });
    } else if (fields.type === 'tool_use') into.calls.push(readCall(fields));
    else if (fields.type === 'tool_result') {
      const result = { ...place, resultOf: String(fields.tool_use_id), ...(fields.is_error ? { isError: true } : {}) };
      readContent([fields.content ?? []].flat().length > 0 ? fields.content : '', result, into);
    } else into.unread.push(block);
  }
}

function read(path: string, body: unknown): Conversation | undefined {
  if (!isObject(body) || !Array.isArray(body.messages)) return undefined;
  const conversation: Conversation = {
    purpose: path.endsWith('/count_tokens') ? 'count-tokens' : 'turn',
    model: asString(body.model) ?? '',
    stream: body.stream === true,
    tools: [],
    parts: [],
    calls: [],
    unread: [],
  };
  for (const tool of [body.tools ?? []].flat()) {
    const { name, description, input_schema: inputSchema } = asObject(tool);
    if (typeof name === 'string') conversation.tools.push({ name, description: asString(description), inputSchema });
    else conversation.unread.push(tool);
  }
  readContent(body.system, { role: 'system' }, conversation);
  for (const message of body.messages) {
    readContent(dig(message, 'content'), { role: asString(dig(message, 'role')) ?? '' }, conversation);
  }
  return conversation;
}

function write({ model, stream }: Conversation, { text, calls }: Reply): Response {
  const usage = { input_tokens: 1, output_tokens: 1 };
  const head = { id: `msg_${nanoid()}`, type: 'message', role: 'assistant', model, stop_sequence: null, usage };
  const stop = { stop_reason: calls.length > 0 ? 'tool_use' : 'end_turn', stop_sequence: null };
  if (!stream) {
    // Arguments are spliced in as text, so that an integer past 2^53 keeps its digits.
    const blocks = [
      ...(text ? [JSON.stringify({ type: 'text', text })] : []),
      ...calls.map(({ id, name, arguments: input }) => withRaw({ type: 'tool_use', id, name }, 'input', input)),
    ];
    const body = withRaw({ ...head, ...stop }, 'content', `[${blocks.join(',')}]`);
    return new Response(body, { headers: { 'content-type': 'application/json' } });
  }
  const blocks = [
    ...(text ? [{ start: { type: 'text', text: '' }, delta: { type: 'text_delta', text } }] : []),
    ...calls.map(({ id, name, arguments: json }) => ({
      start: { type: 'tool_use', id, name, input: {} },
      delta: { type: 'input_json_delta', partial_json: json },
    })),
  ];
  const events = [
    { type: 'message_start', message: { ...head, content: [], stop_reason: null } },
    ...blocks.flatMap(({ start, delta }, index) => [
      { type: 'content_block_start', index, content_block: start },
      { type: 'content_block_delta', index, delta },
      { type: 'content_block_stop', index },
    ]),
    { type: 'message_delta', delta: stop, usage: { output_tokens: 1 } },
    { type: 'message_stop' },
  ];
  return eventStream(events.map((event) => ({ event: event.type, data: JSON.stringify(event) })));
}

function withRaw(object: JsonObject, key: string, json: string): string {
  return `${JSON.stringify(object).slice(0, -1)},"${key}":${json}}`;
}

function readReply(values: unknown[]): Reply {
  const reply: Reply = { text: '', calls: [] };
  const streamed = new Map<unknown, ModelCall>();
  for (const value of values.map(asObject)) {
    if (value.type === 'error') throw new Error(String(dig(value, 'error', 'message')));
    for (const block of [...asArray(value.content), value.content_block, value.delta].map(asObject)) {
      const call = streamed.get(value.index);
      if (block.type === 'text' || block.type === 'text_delta') reply.text += asString(block.text) ?? '';
      else if (block.type === 'input_json_delta' && call) call.arguments += asString(block.partial_json) ?? '';
      else if (block.type === 'tool_use') {
        const started = { ...readCall(block), ...(value.content_block ? { arguments: '' } : {}) };
        streamed.set(value.index, started);
        reply.calls.push(started);
      }
    }
  }
  return reply;
}

export const anthropic: Dialect = {
  name: 'anthropic',
  revision: 1,
  provider: { url: 'https://api.anthropic.com', keyVariable: 'ANTHROPIC_API_KEY' },
  claims: (path) => /\/messages(\/count_tokens)?$/.test(path),
  read,
  write,
  writeTokenCount: (tokens) => Response.json({ input_tokens: tokens }),
  readReply,
};
