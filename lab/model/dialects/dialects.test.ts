// Each dialect against its provider's official SDK, streaming and not.
import { GoogleGenAI } from '@google/genai';
import OpenAI from 'openai';
import { describe, expect, onTestFinished, test } from 'vitest';
import { fixtureOf, NONCE } from '../../../test/support/fixture.ts';
import { eventsOf } from '../../recording/events.ts';
import { emptyConversation, eventStream } from '../dialect.ts';
import { serveModel } from '../server.ts';
import { DIALECTS } from './index.ts';

const parameters = { type: 'object', properties: { nonce: { type: 'string' } } };
const ECHO = { name: 'mcp__fx__echo', description: 'Compatibility test tool number 1.', parameters };
const IMAGE = 'data:image/png;base64,AAAA';

async function standIn() {
  const { fixture, recorder } = fixtureOf();
  fixture.answered.add('tools/list');
  const server = await serveModel({ fixture, recorder, asks: [{ call: 'echo', with: { nonce: NONCE } }] }, 'dummy');
  onTestFinished(server.close);
  const openai = new OpenAI({ baseURL: `${server.url}/v1`, apiKey: 'dummy', maxRetries: 0 });
  const given = () => eventsOf(recorder.events, 'model-request').flatMap(({ parts }) => parts);
  return { url: server.url, openai, given, recorder };
}

function expectResultAndImage(parts) {
  expect(parts).toMatchObject([
    { resultOf: 'call_1', text: 'the result' },
    { media: { kind: 'image', mediaType: 'image/png', data: 'AAAA' } },
  ]);
}

describe.each([true, false])('streaming: %s', (stream) => {
  test('Chat Completions', async () => {
    const { openai, given } = await standIn();
    const say = async (...more) => {
      const body = {
        model: 'any',
        tools: [{ type: 'function', function: ECHO }],
        messages: [{ role: 'user', content: 'go' }, ...more],
      };
      return (
        await (stream
          ? openai.chat.completions.stream(body).finalChatCompletion()
          : openai.chat.completions.create(body))
      ).choices[0].message;
    };
    const first = await say();
    expect(first.tool_calls).toMatchObject([{ function: { name: ECHO.name, arguments: `{"nonce":"${NONCE}"}` } }]);
    const image = { role: 'user', content: [{ type: 'image_url', image_url: { url: IMAGE } }] };
    expect(
      (await say(first, { role: 'tool', tool_call_id: first.tool_calls[0].id, content: 'the result' }, image)).content,
    ).toBe('the result');
    expectResultAndImage(given());
  });

  test('Responses', async () => {
    const { openai, given } = await standIn();
    const say = async (...more) => {
      const body = {
        model: 'any',
        tools: [{ type: 'function', ...ECHO }],
        input: [{ role: 'user', content: 'go' }, ...more],
      };
      return (await (stream ? openai.responses.stream(body).finalResponse() : openai.responses.create(body))).output[0];
    };
    const call = await say();
    expect(call).toMatchObject({ type: 'function_call', name: ECHO.name, arguments: `{"nonce":"${NONCE}"}` });
    const output = [
      { type: 'input_text', text: 'the result' },
      { type: 'input_image', image_url: IMAGE },
    ];
    expect((await say(call, { type: 'function_call_output', call_id: call.call_id, output })).content[0].text).toBe(
      'the result',
    );
    expectResultAndImage(given());
  });

  test('Gemini', async () => {
    const { url, given } = await standIn();
    const { models } = new GoogleGenAI({ apiKey: 'dummy', httpOptions: { baseUrl: url } });
    const say = async (...more) => {
      const tools = [
        {
          functionDeclarations: [{ name: ECHO.name, description: ECHO.description, parametersJsonSchema: parameters }],
        },
      ];
      const body = { model: 'any', config: { tools }, contents: [{ role: 'user', parts: [{ text: 'go' }] }, ...more] };
      return stream ? (await (await models.generateContentStream(body)).next()).value : models.generateContent(body);
    };
    const first = await say();
    expect(first.functionCalls).toMatchObject([{ name: ECHO.name, args: { nonce: NONCE } }]);
    const parts = [
      { functionResponse: { name: ECHO.name, response: { output: 'the result' } } },
      { inlineData: { mimeType: 'image/png', data: 'AAAA' } },
    ];
    expect((await say(first.candidates[0].content, { role: 'user', parts })).text).toBe('the result');
    expectResultAndImage(given());
    expect((await models.countTokens({ model: 'any', contents: 'go' })).totalTokens).toBeGreaterThan(0);
  });

  test.each(DIALECTS)("$name reads a provider's reply as it would write one", async (dialect) => {
    const reply = {
      text: 'Calling.',
      calls: [1, 2].map((count) => ({ id: `call_${count}`, name: 'echo', arguments: `{"count":${count}}` })),
    };
    const text = await dialect.write(emptyConversation('any', stream), reply).text();
    const values = (stream ? [...text.matchAll(/^data: (\{.*)$/gm)].map(([, data]) => data) : [text]).map((each) =>
      JSON.parse(each),
    );
    expect(dialect.readReply(values)).toEqual(reply);
  });
});

describe('a tool that is not declared', () => {
  const own = (name: string, properties: object) => ({
    type: 'function',
    name,
    description: 'Its own.',
    parameters: { type: 'object', properties },
  });

  async function converse(tools: object[], answer: (call) => object) {
    const { openai, recorder } = await standIn();
    const input = [{ role: 'user', content: 'go' }];
    const [search] = (await openai.responses.create({ model: 'any', tools, input })).output;
    const [call] = (
      await openai.responses.create({
        model: 'any',
        tools,
        input: [...input, search, { call_id: search.call_id, ...answer(search) }],
      })
    ).output;
    expect(eventsOf(recorder.events, 'fault')).toEqual([]);
    return { search, call };
  }

  test("is found by the provider's tool search", async () => {
    const found = [
      { type: 'namespace', name: 'mcp__fx', tools: [{ type: 'function', ...ECHO, name: 'echo', defer_loading: true }] },
    ];
    const { search, call } = await converse([{ type: 'tool_search', execution: 'client' }], () => ({
      type: 'tool_search_output',
      tools: found,
    }));
    expect([search, call]).toMatchObject([
      { type: 'tool_search_call', arguments: { query: 'fx echo' } },
      { namespace: 'mcp__fx', name: 'echo' },
    ]);
  });

  test("is called through the client's generic tool", async () => {
    const tools = [
      own('search_tools', { query: {} }),
      own('use_mcp_tool', { server_name: {}, tool_name: {}, arguments: {} }),
    ];
    const { call } = await converse(tools, () => ({
      type: 'function_call_output',
      output: `Found: ${JSON.stringify(ECHO)}`,
    }));
    expect([call.name, JSON.parse(call.arguments)]).toEqual([
      'use_mcp_tool',
      { server_name: 'fx', tool_name: ECHO.name, arguments: { nonce: NONCE } },
    ]);
  });

  test('is called from a script in code mode', async () => {
    const tools = [{ type: 'custom', name: 'exec', description: 'Runs code. See ALL_TOOLS.' }];
    const { call } = await converse(tools, () => ({ type: 'custom_tool_call_output', output: JSON.stringify([ECHO]) }));
    expect(call).toMatchObject({
      type: 'custom_tool_call',
      input: `text(await tools["${ECHO.name}"]({"nonce":"${NONCE}"}))`,
    });
  });

  test('is not called where the search does not find it', async () => {
    const tools = [own('search_tools', { query: {} }), own('use_mcp_tool', { tool_name: {} })];
    expect((await converse(tools, () => ({ type: 'function_call_output', output: 'Nothing.' }))).call.name).not.toBe(
      'use_mcp_tool',
    );
  });
});

test('a line separator in a streamed value is escaped, and means the same', async () => {
  const text = await eventStream([{ data: JSON.stringify('a\u2028b\u2029') }]).text();
  expect(JSON.parse(/^data: (.*)\n\n$/.exec(text)?.[1] ?? '')).toBe('a\u2028b\u2029');
});

test("a Responses stream closes all that it opens, as the SDK's helper sees it", async () => {
  const { openai } = await standIn();
  const eventsFor = async (...more) => {
    const input = [{ role: 'user', content: 'go' }, ...more];
    const stream = openai.responses.stream({ model: 'any', tools: [{ type: 'function', ...ECHO }], input });
    const events = [];
    for await (const event of stream) events.push({ ...event, type: event.type.replace('response.', '') });
    return events;
  };
  const around = (...inner) => [
    ...['created', 'in_progress', 'output_item.added'].map((type) => ({ type })),
    ...inner,
    ...['output_item.done', 'completed'].map((type) => ({ type })),
  ];
  const first = await eventsFor();
  expect(first).toMatchObject(
    around(
      { type: 'function_call_arguments.delta' },
      { type: 'function_call_arguments.done', name: ECHO.name, arguments: `{"nonce":"${NONCE}"}` },
    ),
  );
  const { item } = first.at(-2);
  expect(await eventsFor(item, { type: 'function_call_output', call_id: item.call_id, output: 'said' })).toMatchObject(
    around(
      { type: 'content_part.added' },
      { type: 'output_text.delta', delta: 'said' },
      { type: 'output_text.done', text: 'said' },
      { type: 'content_part.done', part: { text: 'said' } },
    ),
  );
});
