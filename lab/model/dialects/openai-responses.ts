// The OpenAI Responses API.
import { nanoid } from 'nanoid';
import {
  asArray,
  asObject,
  asString,
  dig,
  isObject,
  type JsonObject,
  tryParse,
} from '../../../fixture-server/protocol/json.ts';
import type { ModelCall } from '../../recording/events.ts';
import {
  type Conversation,
  type Dialect,
  emptyConversation,
  type ProviderSettings,
  type Reply,
  type SentTool,
  textOf,
  typedEventStream,
} from '../dialect.ts';
import { flagsIn, sentTool } from '../flags.ts';
import { OPENAI, readContent } from './openai.ts';

const SEARCH = 'tool_search';
const CALLS = ['function_call', 'custom_tool_call', 'tool_search_call'];

/** `found` is set for the tools that a search gave, which the model sees even if they are deferred. */
function readTools(tools: unknown, into: Conversation, found: boolean, namespace?: string): void {
  for (const tool of [tools ?? []].flat()) {
    const { type, name, description, parameters: inputSchema, tools: inner, defer_loading: deferred } = asObject(tool);
    const about = { description: asString(description), inputSchema };
    if (type === 'namespace') {
      // A server's instructions may travel as the description of its namespace.
      readContent(description, { role: 'tool-description' }, into);
      readTools(inner, into, found, textOf(name));
    } else if (type === SEARCH) into.tools.push({ name: SEARCH, ...about, form: 'search' });
    else if (typeof name !== 'string') into.unread.push(tool);
    else if (found ? !into.tools.some((each) => each.name === name && each.namespace === namespace) : !deferred) {
      into.tools.push({
        name,
        ...about,
        ...(namespace ? { namespace } : {}),
        ...(type === 'custom' ? { form: 'code' } : {}),
      });
    }
  }
}

function readCall({ call_id: id, name = SEARCH, arguments: given, input }: JsonObject): ModelCall {
  return { id: textOf(id), name: textOf(name), arguments: asString(given) ?? JSON.stringify(given ?? { input }) };
}

function read(path: string, body: unknown): Conversation | undefined {
  if (!isObject(body) || body.input === undefined) return undefined;
  const conversation = emptyConversation(body.model, body.stream === true, path.endsWith('/input_tokens'));
  readTools(body.tools, conversation, false);
  readContent(body.instructions, { role: 'system' }, conversation);
  const items = typeof body.input === 'string' ? [{ role: 'user', content: body.input }] : asArray(body.input);
  for (const fields of items.map(asObject)) {
    const result = { role: 'tool', resultOf: textOf(fields.call_id) };
    if (fields.tools) readTools(fields.tools, conversation, fields.type === 'tool_search_output');
    else if (fields.role) readContent(fields.content, { role: textOf(fields.role) }, conversation);
    else if (CALLS.includes(textOf(fields.type))) conversation.calls.push(readCall(fields));
    else if (textOf(fields.type).endsWith('_call_output')) readContent(fields.output, result, conversation);
    else conversation.unread.push(fields);
  }
  return conversation;
}

function callItem({ tools }: Conversation, { id, name, arguments: json }: ModelCall): JsonObject {
  const { form, namespace } = tools.findLast((tool) => tool.name === name) ?? {};
  const common = { id: `item_${nanoid()}`, call_id: id, status: 'completed' };
  if (form === 'search') return { ...common, type: 'tool_search_call', execution: 'client', arguments: tryParse(json) };
  if (form === 'code')
    return { ...common, type: 'custom_tool_call', name, namespace, input: dig(tryParse(json), 'input') };
  return { ...common, type: 'function_call', name, namespace, arguments: json };
}

const FLAGS = [
  'stream',
  'max_output_tokens',
  'tool_choice',
  'tool_choice.type',
  'parallel_tool_calls',
  'max_tool_calls',
  'text.format.type',
  'reasoning.effort',
  'truncation',
  'store',
];
const TOOL_FLAGS = ['type', 'strict', 'defer_loading', 'format.type'];

function sentTools(tool: unknown): SentTool[] {
  const { type, tools: inner } = asObject(tool);
  if (type === 'namespace') return asArray(inner).flatMap(sentTools);
  return [sentTool(type === SEARCH ? { name: SEARCH } : tool, flagsIn(tool, TOOL_FLAGS))];
}

function readSettings(_path: string, body: unknown, headers: Record<string, string>): ProviderSettings {
  const holders = [body, ...asArray(dig(body, 'input'))];
  return {
    flags: { ...flagsIn(body, FLAGS), ...flagsIn(headers, ['openai-beta']) },
    tools: holders.flatMap((holder) => asArray(dig(holder, 'tools'))).flatMap(sentTools),
  };
}

/** An item as it is first announced, and the events that then fill it. */
function filling(item: JsonObject): [JsonObject, JsonObject[]] {
  const { type, name, arguments: json, input } = item;
  if (type === 'function_call') {
    const delta = { type: 'response.function_call_arguments.delta', delta: json };
    return [{ arguments: '' }, [delta, { type: 'response.function_call_arguments.done', name, arguments: json }]];
  }
  if (type === 'custom_tool_call') {
    const delta = { type: 'response.custom_tool_call_input.delta', delta: input };
    return [{ input: '' }, [delta, { type: 'response.custom_tool_call_input.done', input }]];
  }
  if (type !== 'message') return [{}, []];
  const part = asObject(asArray(item.content)[0]);
  const events = [
    { type: 'response.content_part.added', part: { ...part, text: '' } },
    { type: 'response.output_text.delta', delta: part.text, logprobs: [] },
    { type: 'response.output_text.done', text: part.text, logprobs: [] },
    { type: 'response.content_part.done', part },
  ];
  return [{ content: [] }, events.map((event) => ({ ...event, content_index: 0 }))];
}

function itemEvents(item: JsonObject, index: number): (JsonObject & { type: string })[] {
  const [empty, events] = filling(item);
  return [
    { type: 'response.output_item.added', output_index: index, item: { ...item, ...empty, status: 'in_progress' } },
    ...events.map((event) => ({ ...event, type: textOf(event.type), item_id: item.id, output_index: index })),
    { type: 'response.output_item.done', output_index: index, item },
  ];
}

function write(conversation: Conversation, { text, calls }: Reply): Response {
  const part = { type: 'output_text', text, annotations: [] };
  const message = { id: `msg_${nanoid()}`, type: 'message', role: 'assistant', status: 'completed', content: [part] };
  const output: JsonObject[] = [...(text ? [message] : []), ...calls.map((call) => callItem(conversation, call))];
  const usage = {
    input_tokens: 1,
    output_tokens: 1,
    total_tokens: 2,
    input_tokens_details: { cached_tokens: 0 },
    output_tokens_details: { reasoning_tokens: 0 },
  };
  const response = {
    id: `resp_${nanoid()}`,
    object: 'response',
    created_at: Math.floor(Date.now() / 1000),
    model: conversation.model,
    status: 'completed',
    output,
    usage,
  };
  if (!conversation.stream) return Response.json(response);

  const begun = { ...response, status: 'in_progress', output: [], usage: null };
  const events = [
    { type: 'response.created', response: begun },
    { type: 'response.in_progress', response: begun },
    ...output.flatMap(itemEvents),
    { type: 'response.completed', response },
  ];
  return typedEventStream(events.map((event, index) => ({ ...event, sequence_number: index })));
}

function readReply(values: unknown[]): Reply {
  const failure = values
    .map((value) => dig(value, 'response', 'error') ?? (dig(value, 'type') === 'error' ? value : null))
    .find(Boolean);
  if (failure) throw new Error(textOf(dig(failure, 'message')));
  const items = values
    .flatMap((value) =>
      dig(value, 'type') === 'response.output_item.done' ? [dig(value, 'item')] : asArray(dig(value, 'output')),
    )
    .map(asObject);
  const texts = items
    .filter(({ type }) => type === 'message')
    .flatMap(({ content }) => asArray(content).map((part) => asString(dig(part, 'text'))));
  return { text: texts.join(''), calls: items.filter(({ type }) => CALLS.includes(textOf(type))).map(readCall) };
}

export const openaiResponses: Dialect = {
  ...OPENAI,
  name: 'openai-responses',
  revision: 2,
  claims: (path) => /\/responses(\/input_tokens)?$/.test(path),
  read,
  readSettings,
  write,
  readReply,
};
