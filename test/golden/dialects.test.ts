// A script that has a transcript must stay as it is. To cover more, add a script with a new name.
import { describe, expect, test } from 'vitest';
import { emptyConversation } from '../../lab/model/dialect.ts';
import { DIALECTS } from '../../lab/model/dialects/index.ts';
import { HARNESS_REVISIONS } from '../../lab/model/revisions.ts';
import { expectGolden, numbered, spelled } from './golden.ts';
import { headerLines } from './wire.ts';

const schema = { type: 'object' };
const PRIVATE = {
  metadata: { user_id: 'PRIVATE' },
  user: 'PRIVATE',
  prompt_cache_key: 'PRIVATE',
  safety_identifier: 'PRIVATE',
};
const HEADERS = {
  authorization: 'PRIVATE',
  'x-api-key': 'PRIVATE',
  'x-goog-api-key': 'PRIVATE',
  session_id: 'PRIVATE',
  'anthropic-version': '2023-06-01',
  'anthropic-beta': 'one-2025,two-2026',
  'openai-beta': 'responses=v1',
};
const IMAGE = 'data:image/png;base64,AAAA';

const REQUESTS = {
  anthropic: {
    path: '/v1/messages',
    body: {
      model: 'm',
      stream: true,
      max_tokens: 100,
      tool_choice: { type: 'auto', disable_parallel_tool_use: true },
      thinking: { type: 'adaptive' },
      system: [{ type: 'text', text: 'System.' }],
      tools: [
        { name: 'plain', description: 'Plain.', input_schema: schema, strict: true, allowed_callers: ['direct'] },
        { name: 'deferred', input_schema: schema, defer_loading: true },
        { name: 'found', input_schema: schema, defer_loading: true },
        { type: 'mcp_toolset' },
      ],
      messages: [
        { role: 'user', content: 'Go.' },
        { role: 'assistant', content: [{ type: 'tool_use', id: 'call_1', name: 'plain', input: { a: 1 } }] },
        {
          role: 'user',
          content: [
            {
              type: 'tool_result',
              tool_use_id: 'call_1',
              is_error: true,
              content: [
                { type: 'text', text: 'Result.' },
                { type: 'tool_reference', tool_name: 'found' },
                { type: 'image', source: { type: 'base64', media_type: 'image/png', data: 'AAAA' } },
              ],
            },
            { type: 'novel' },
          ],
        },
      ],
    },
  },
  'openai-chat': {
    path: '/v1/chat/completions',
    body: {
      model: 'm',
      stream: true,
      tool_choice: 'auto',
      parallel_tool_calls: false,
      reasoning_effort: 'Prose is PRIVATE.',
      tools: [
        { type: 'function', function: { name: 'plain', description: 'Plain.', parameters: schema, strict: true } },
        { type: 'novel' },
      ],
      messages: [
        { role: 'system', content: 'System.' },
        { role: 'assistant', tool_calls: [{ id: 'call_1', function: { name: 'plain', arguments: '{"a":1}' } }] },
        { role: 'tool', tool_call_id: 'call_1', content: 'Result.' },
        {
          role: 'user',
          content: [
            { type: 'image_url', image_url: { url: IMAGE } },
            { type: 'input_audio', input_audio: { format: 'wav', data: 'AAAA' } },
            { type: 'novel' },
          ],
        },
      ],
    },
  },
  'openai-responses': {
    path: '/v1/responses',
    body: {
      model: 'm',
      stream: true,
      tool_choice: { type: 'function', name: 'plain' },
      parallel_tool_calls: true,
      store: false,
      instructions: 'System.',
      tools: [
        {
          type: 'namespace',
          name: 'space',
          description: 'A space.',
          tools: [{ type: 'function', name: 'plain', parameters: schema, strict: false }],
        },
        { type: 'function', name: 'deferred', defer_loading: true },
        { type: 'custom', name: 'exec', format: { type: 'grammar', definition: 'PRIVATE' } },
        { type: 'tool_search' },
        { type: 'web_search' },
      ],
      input: [
        { role: 'user', content: [{ type: 'input_text', text: 'Go.' }] },
        { type: 'tool_search_output', tools: [{ type: 'function', name: 'found', defer_loading: true }] },
        { type: 'function_call', call_id: 'call_1', name: 'plain', arguments: '{"a":1}' },
        { type: 'function_call_output', call_id: 'call_1', output: [{ type: 'input_image', image_url: IMAGE }] },
        { type: 'novel' },
      ],
    },
  },
  gemini: {
    path: '/v1beta/models/m:streamGenerateContent',
    body: {
      toolConfig: { functionCallingConfig: { mode: 'AUTO' } },
      systemInstruction: { parts: [{ text: 'System.' }] },
      tools: [
        {
          functionDeclarations: [
            { name: 'plain', description: 'Plain.', parameters: schema },
            { name: 'json', parametersJsonSchema: schema },
          ],
        },
        { googleSearch: {} },
      ],
      contents: [
        { role: 'model', parts: [{ functionCall: { name: 'plain', args: { a: 1 } } }] },
        {
          role: 'user',
          parts: [
            { functionResponse: { name: 'plain', response: { output: 'Result.' } } },
            { inlineData: { mimeType: 'image/png', data: 'AAAA' } },
            { novel: {} },
          ],
        },
      ],
    },
  },
};

const TOOLS = [
  { name: 'plain', namespace: 'space' },
  { name: 'tool_search', form: 'search' },
  { name: 'exec', form: 'code' },
];
const REPLIES = [
  { text: 'Said "é"\u2028\nand more.', calls: [] },
  {
    text: '',
    calls: [
      { id: 'call_1', name: 'plain', arguments: '{"big":9007199254740993}' },
      { id: 'call_2', name: 'tool_search', arguments: '{"query":"fx"}' },
      { id: 'call_3', name: 'exec', arguments: '{"input":"text(1)"}' },
    ],
  },
];
const RANDOM = { id: /(?<="(msg_|resp_|item_|chatcmpl-))[\w-]{21}(?=")/g };

async function inWords(response: Response) {
  const text = (await response.text())
    .replace(/(?<="created(_at)?":)\d{10}\b/g, '<time>')
    .replaceAll('\u2028', '<U+2028>');
  return [`< ${response.status}`, ...headerLines([...response.headers]), ...spelled('< ', text), ''];
}

const listed = (value: object) =>
  Object.entries(value).flatMap(([key, each]) => [each].flat().map((item) => `${key}: ${JSON.stringify(item)}`));

describe.each(DIALECTS.map((dialect) => [dialect.name, dialect]))('the dialect %s', (name, dialect) => {
  const part = {
    name: `dialects/${name}`,
    revision: dialect.revision,
    constant: `the revision in lab/model/dialects/${name}.ts`,
  };
  const request = () => {
    expect(REQUESTS, 'Each dialect needs a request in REQUESTS').toHaveProperty([name]);
    return [REQUESTS[name].path, { ...REQUESTS[name].body, ...PRIVATE }];
  };

  test('replies', async () => {
    const lines = await inWords(dialect.writeTokenCount(12));
    for (const stream of [false, true])
      for (const reply of REPLIES)
        lines.push(...(await inWords(dialect.write({ ...emptyConversation('m', stream), tools: TOOLS }, reply))));
    expectGolden(part, 'replies', numbered(lines, RANDOM));
  });

  test('reading', () => expectGolden(part, 'reading', listed(dialect.read(...request()))));

  test('flags', () => {
    const lines = listed(dialect.readSettings(...request(), HEADERS));
    expect(lines.join()).not.toContain('PRIVATE');
    const capture = {
      name: 'capture',
      revision: HARNESS_REVISIONS.capture,
      constant: '"capture" in lab/model/revisions.ts',
    };
    expectGolden(capture, `flags-${name}`, lines);
  });
});
