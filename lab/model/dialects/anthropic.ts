// The Anthropic Messages API.
import { nanoid } from 'nanoid';
import { asArray, asObject, asString, dig, isObject, type JsonObject } from '../../../fixture-server/protocol/json.ts';
import type { ModelCall, Part } from '../../recording/events.ts';
import {
  addTool,
  type Conversation,
  type Dialect,
  emptyConversation,
  jsonResponse,
  type ProviderSettings,
  type Reply,
  textOf,
  typedEventStream,
  withRaw,
} from '../dialect.ts';
import { flagsIn, sentTool } from '../flags.ts';

function readCall({ id, name, input }: JsonObject): ModelCall {
  return { id: textOf(id), name: textOf(name), arguments: JSON.stringify(input ?? {}) };
}

/** The tool that a block brings into the model's view, or takes out of it. */
function namedTool({ type, tool_name, tool }: JsonObject): unknown {
  if (type === 'tool_addition' || type === 'tool_removal')
    return dig(tool, 'type') === 'tool_reference' && dig(tool, 'name');
  return type === 'tool_reference' && tool_name;
}

/** Whether the model sees each tool that a block has named, by the last such block. */
function visibility(messages: unknown[]): Map<unknown, boolean> {
  const blocks = messages
    .flatMap((message) => asArray(dig(message, 'content')))
    .flatMap((block) => [block, ...asArray(dig(block, 'content'))]);
  return new Map(blocks.map(asObject).map((block) => [namedTool(block), block.type !== 'tool_removal']));
}

function readContent(content: unknown, place: Part, into: Conversation): void {
  for (const block of [content ?? []].flat()) {
    const fields = asObject(block);
    const source = asObject(fields.source);
    const text = asString(fields.type === 'text' ? fields.text : source.type === 'text' ? source.data : block);
    if (text !== undefined) into.parts.push({ ...place, text });
    else if (source.type === 'base64') {
      const media = { kind: textOf(fields.type), mediaType: textOf(source.media_type), data: textOf(source.data) };
      into.parts.push({ ...place, media });
    } else if (fields.type === 'tool_use') into.calls.push(readCall(fields));
    else if (fields.type === 'tool_result') {
      const result = { ...place, resultOf: textOf(fields.tool_use_id), ...(fields.is_error ? { isError: true } : {}) };
      readContent([fields.content ?? []].flat().length > 0 ? fields.content : '', result, into);
    } else if (!namedTool(fields)) into.unread.push(block);
  }
}

function read(path: string, body: unknown): Conversation | undefined {
  if (!isObject(body) || !Array.isArray(body.messages)) return undefined;
  const conversation = emptyConversation(body.model, body.stream === true, path.endsWith('/count_tokens'));
  const visible = visibility(body.messages);
  for (const tool of [body.tools ?? []].flat()) {
    const { name, input_schema: inputSchema, defer_loading: deferred } = asObject(tool);
    const hidden = typeof name === 'string' && !(visible.get(name) ?? !deferred);
    if (!hidden) addTool(conversation, tool, inputSchema);
  }
  readContent(body.system, { role: 'system' }, conversation);
  for (const message of body.messages) {
    readContent(dig(message, 'content'), { role: asString(dig(message, 'role')) ?? '' }, conversation);
  }
  return conversation;
}

const FLAGS = [
  'stream',
  'max_tokens',
  'tool_choice.type',
  'tool_choice.disable_parallel_tool_use',
  'thinking.type',
  'output_config.format.type',
  'output_format.type',
];
const TOOL_FLAGS = [
  'type',
  'strict',
  'defer_loading',
  'eager_input_streaming',
  'allowed_callers',
  'cache_control.type',
];

function readSettings(_path: string, body: unknown, headers: Record<string, string>): ProviderSettings {
  return {
    flags: { ...flagsIn(body, FLAGS), ...flagsIn(headers, ['anthropic-version', 'anthropic-beta']) },
    tools: asArray(dig(body, 'tools')).map((tool) => sentTool(tool, flagsIn(tool, TOOL_FLAGS))),
  };
}

function write({ model, stream }: Conversation, { text, calls }: Reply): Response {
  const usage = { input_tokens: 1, output_tokens: 1 };
  const head = { id: `msg_${nanoid()}`, type: 'message', role: 'assistant', model, stop_sequence: null, usage };
  const stop = { stop_reason: calls.length > 0 ? 'tool_use' : 'end_turn', stop_sequence: null };
  if (!stream) {
    const blocks = [
      ...(text ? [JSON.stringify({ type: 'text', text })] : []),
      ...calls.map(({ id, name, arguments: input }) => withRaw({ type: 'tool_use', id, name }, 'input', input)),
    ];
    return jsonResponse(withRaw({ ...head, ...stop }, 'content', `[${blocks.join(',')}]`));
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
  return typedEventStream(events);
}

function readReply(values: unknown[]): Reply {
  const reply: Reply = { text: '', calls: [] };
  const streamed = new Map<unknown, ModelCall>();
  for (const value of values.map(asObject)) {
    if (value.type === 'error') throw new Error(textOf(dig(value, 'error', 'message')));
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
  revision: 2,
  provider: { url: 'https://api.anthropic.com', keyVariable: 'ANTHROPIC_API_KEY' },
  claims: (path) => /\/messages(\/count_tokens)?$/.test(path),
  read,
  readSettings,
  write,
  writeTokenCount: (tokens) => Response.json({ input_tokens: tokens }),
  readReply,
};
