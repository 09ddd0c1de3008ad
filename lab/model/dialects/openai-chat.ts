// OpenAI Chat Completions.
import { nanoid } from 'nanoid';
import { asArray, asObject, asString, dig, isObject } from '../../../fixture-server/protocol/json.ts';
import type { ModelCall } from '../../recording/events.ts';
import {
  addTool,
  type Conversation,
  type Dialect,
  emptyConversation,
  eventStream,
  type ProviderSettings,
  type Reply,
  textOf,
} from '../dialect.ts';
import { flagsIn, sentTool } from '../flags.ts';
import { OPENAI, readContent } from './openai.ts';

function readCall(call: unknown): ModelCall {
  const [name = '', json = ''] = ['name', 'arguments'].map((key) => asString(dig(call, 'function', key)));
  return { id: textOf(dig(call, 'id')), name, arguments: json };
}

function read(_path: string, body: unknown): Conversation | undefined {
  if (!isObject(body) || !Array.isArray(body.messages)) return undefined;
  const conversation = emptyConversation(body.model, body.stream === true);
  for (const tool of [body.tools ?? body.functions ?? []].flat()) {
    addTool(conversation, dig(tool, 'function'), dig(tool, 'function', 'parameters'), tool);
  }
  for (const { role, content, tool_calls: calls, tool_call_id: id } of body.messages.map(asObject)) {
    readContent(content, { role: textOf(role), ...(role === 'tool' ? { resultOf: textOf(id) } : {}) }, conversation);
    conversation.calls.push(...asArray(calls).map(readCall));
  }
  return conversation;
}

const FLAGS = [
  'stream',
  'max_tokens',
  'max_completion_tokens',
  'tool_choice',
  'tool_choice.type',
  'parallel_tool_calls',
  'response_format.type',
  'reasoning_effort',
  'modalities',
];

function readSettings(_path: string, body: unknown, headers: Record<string, string>): ProviderSettings {
  return {
    flags: { ...flagsIn(body, FLAGS), ...flagsIn(headers, ['openai-beta']) },
    tools: asArray(dig(body, 'tools')).map((tool) =>
      sentTool(dig(tool, 'function'), flagsIn(tool, ['type', 'function.strict'])),
    ),
  };
}

function write({ model, stream }: Conversation, { text, calls }: Reply): Response {
  const head = { id: `chatcmpl-${nanoid()}`, created: Math.floor(Date.now() / 1000), model };
  const usage = { prompt_tokens: 1, completion_tokens: 1, total_tokens: 2 };
  const toolCalls = calls.map(({ id, ...called }, index) => ({ index, id, type: 'function', function: called }));
  const message = { role: 'assistant', content: text || null, ...(calls.length > 0 ? { tool_calls: toolCalls } : {}) };
  const finish = { index: 0, finish_reason: calls.length > 0 ? 'tool_calls' : 'stop' };
  if (!stream) return Response.json({ ...head, object: 'chat.completion', choices: [{ ...finish, message }], usage });
  const chunks = [
    { choices: [{ index: 0, delta: message, finish_reason: null }] },
    { choices: [{ ...finish, delta: {} }], usage },
  ];
  const events = chunks.map((chunk) => ({
    data: JSON.stringify({ ...head, object: 'chat.completion.chunk', ...chunk }),
  }));
  return eventStream([...events, { data: '[DONE]' }]);
}

function readReply(values: unknown[]): Reply {
  const reply: Reply = { text: '', calls: [] };
  for (const value of values) {
    if (dig(value, 'error')) throw new Error(textOf(dig(value, 'error', 'message')));
    const [choice] = asArray(dig(value, 'choices'));
    const { content, tool_calls: calls } = asObject(dig(choice, 'message') ?? dig(choice, 'delta'));
    reply.text += asString(content) ?? '';
    for (const call of asArray(calls)) {
      const index = dig(call, 'index');
      const started = reply.calls[Number(index === null ? 0 : textOf(index))];
      if (started) started.arguments += readCall(call).arguments;
      else reply.calls.push(readCall(call));
    }
  }
  return reply;
}

export const openaiChat: Dialect = {
  ...OPENAI,
  name: 'openai-chat',
  revision: 1,
  claims: (path) => path.endsWith('/chat/completions'),
  read,
  readSettings,
  write,
  readReply,
};
