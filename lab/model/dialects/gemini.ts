// The Gemini API.
import { asArray, asObject, asString, dig, isObject, type JsonObject } from '../../../fixture-server/protocol/json.ts';
import type { ModelCall, Part } from '../../recording/events.ts';
import {
  addTool,
  type Conversation,
  type Dialect,
  emptyConversation,
  eventStream,
  jsonResponse,
  type ProviderSettings,
  type Reply,
  textOf,
  withRaw,
} from '../dialect.ts';
import { flagsIn, sentTool } from '../flags.ts';

const ROUTE = /\/models\/([^/:]+)(?::|%3A)(generateContent|streamGenerateContent|countTokens)$/;

/** Ids are optional here, and clients make up their own, so a call is known by its place in the conversation. */
function readCall(call: unknown, index: number): ModelCall {
  const id = /call_\d+/.exec(textOf(dig(call, 'id')))?.[0] ?? `call_${index + 1}`;
  return { id, name: textOf(dig(call, 'name')), arguments: JSON.stringify(dig(call, 'args') ?? {}) };
}

function readParts(
  parts: unknown,
  place: Part,
  into: Conversation,
  open: { call: ModelCall; sentId: unknown }[],
): void {
  for (const part of asArray(parts)) {
    const { text, inlineData, functionCall, functionResponse: result } = asObject(part);
    if (typeof text === 'string') into.parts.push({ ...place, text });
    else if (isObject(inlineData)) {
      const mediaType = textOf(inlineData.mimeType);
      into.parts.push({
        ...place,
        media: { kind: mediaType.split('/')[0] ?? '', mediaType, data: textOf(inlineData.data) },
      });
    } else if (functionCall) {
      const call = readCall(functionCall, into.calls.length);
      into.calls.push(call);
      open.push({ call, sentId: dig(functionCall, 'id') });
    } else if (isObject(result)) {
      const byId = open.findIndex(({ sentId }) => sentId !== undefined && sentId === result.id);
      const at = byId === -1 ? open.findIndex(({ call }) => call.name === result.name) : byId;
      const resultOf = (at === -1 ? undefined : open.splice(at, 1)[0]?.call.id) ?? textOf(result.id);
      const { output, error, ...rest } = asObject(result.response);
      const inner = { ...place, resultOf, ...(error === undefined ? {} : { isError: true }) };
      const said = [output, error, Object.keys(rest).length > 0 ? rest : undefined].filter(
        (each) => each !== undefined,
      );
      into.parts.push({ ...inner, text: said.map((each) => asString(each) ?? JSON.stringify(each)).join('\n') });
      readParts(result.parts, inner, into, open);
    } else into.unread.push(part);
  }
}

/** A request to count tokens wraps the request that it is about. */
function requestIn(body: unknown): JsonObject {
  return asObject(dig(body, 'generateContentRequest') ?? body);
}

function toolsIn({ tools }: JsonObject): unknown[] {
  return asArray(tools).flatMap((group) => dig(group, 'functionDeclarations') ?? group);
}

function read(path: string, given: unknown): Conversation | undefined {
  const [, model, action] = ROUTE.exec(path) ?? [];
  const body = requestIn(given);
  if (!Array.isArray(body.contents)) return undefined;
  const conversation = emptyConversation(model, action === 'streamGenerateContent', action === 'countTokens');
  for (const tool of toolsIn(body))
    addTool(conversation, tool, dig(tool, 'parametersJsonSchema') ?? dig(tool, 'parameters'));
  const open: Parameters<typeof readParts>[3] = [];
  readParts(dig(body.systemInstruction, 'parts'), { role: 'system' }, conversation, open);
  for (const { role, parts } of body.contents.map(asObject)) {
    readParts(parts, { role: role === 'model' ? 'assistant' : 'user' }, conversation, open);
  }
  return conversation;
}

const FLAGS = [
  'toolConfig.functionCallingConfig.mode',
  'generationConfig.maxOutputTokens',
  'generationConfig.responseMimeType',
  'generationConfig.thinkingConfig.thinkingBudget',
  'generationConfig.thinkingConfig.thinkingLevel',
];

/** The API holds `parameters` to a subset of OpenAPI, and `parametersJsonSchema` to JSON Schema. */
const SCHEMA_FIELDS = ['parameters', 'parametersJsonSchema', 'response', 'responseJsonSchema'];

function readSettings(path: string, given: unknown): ProviderSettings {
  const body = requestIn(given);
  const route = { apiVersion: /\/(v\d\w*)\//.exec(path)?.[1], stream: path.endsWith('streamGenerateContent') };
  return {
    flags: { ...flagsIn(route, ['apiVersion', 'stream']), ...flagsIn(body, FLAGS) },
    tools: toolsIn(body).map((tool) => {
      const used = SCHEMA_FIELDS.filter((field) => isObject(dig(tool, field))).map((field) => [field, true]);
      return sentTool(tool, { ...Object.fromEntries(used), ...flagsIn(tool, ['behavior']) });
    }),
  };
}

function write({ model, stream }: Conversation, { text, calls }: Reply): Response {
  const parts = [
    ...(text ? [JSON.stringify({ text })] : []),
    ...calls.map(({ id, name, arguments: json }) => `{"functionCall":${withRaw({ id, name }, 'args', json)}}`),
  ];
  const candidate = withRaw(
    { index: 0, finishReason: 'STOP' },
    'content',
    withRaw({ role: 'model' }, 'parts', `[${parts.join(',')}]`),
  );
  const head: JsonObject = {
    modelVersion: model,
    usageMetadata: { promptTokenCount: 1, candidatesTokenCount: 1, totalTokenCount: 2 },
  };
  const data = withRaw(head, 'candidates', `[${candidate}]`);
  return stream ? eventStream([{ data }]) : jsonResponse(data);
}

function readReply(values: unknown[]): Reply {
  const parts = values
    .flat()
    .flatMap((value) => asArray(dig(asArray(dig(value, 'candidates'))[0], 'content', 'parts')))
    .map(asObject);
  const text = parts.map((part) => (part.thought ? '' : asString(part.text))).join('');
  return { text, calls: parts.flatMap(({ functionCall }) => functionCall ?? []).map(readCall) };
}

export const gemini: Dialect = {
  name: 'gemini',
  revision: 1,
  provider: { url: 'https://generativelanguage.googleapis.com', keyVariable: 'GEMINI_API_KEY' },
  claims: (path) => ROUTE.test(path),
  read,
  readSettings,
  write,
  writeTokenCount: (totalTokens) => Response.json({ totalTokens }),
  readReply,
};
