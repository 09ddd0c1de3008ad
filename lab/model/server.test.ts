import Anthropic from '@anthropic-ai/sdk';
import { expect, onTestFinished, test } from 'vitest';
import { fixtureOf, NONCE } from '../../test/support/fixture.ts';
import { mark, message } from '../../test/support/recording.ts';
import { eventsOf } from '../recording/events.ts';
import { MAX_MODEL_REQUESTS, serveModel } from './server.ts';

const schema = { type: 'object', properties: { nonce: { type: 'string' } } };
const ECHO = { name: 'mcp__fx__echo', description: 'Compatibility test tool number 1.', input_schema: schema };
const BASH = { name: 'Bash', description: 'VENDOR-TOOL', input_schema: { type: 'object' } };
const go = { role: 'user', content: 'go' };

async function standIn(asks = [{ list: 'tools' }, { call: 'echo', with: { nonce: NONCE } }]) {
  const { fixture, recorder } = fixtureOf();
  fixture.answered.add('tools/list');
  const server = await serveModel({ fixture, recorder, asks, ownText: /<own>.*?<\/own>/g }, 'dummy');
  onTestFinished(server.close);
  const { messages } = new Anthropic({ baseURL: server.url, apiKey: 'dummy', maxRetries: 0 });
  const say = (request: object, stream = false) => {
    const body = { model: 'any', max_tokens: 100, messages: [go], ...request };
    return stream ? messages.stream(body).finalMessage() : messages.create(body);
  };
  return { say, recorder, fixture, server, faults: () => eventsOf(recorder.events, 'fault').map(({ cause }) => cause) };
}

const after = (reply: { content: { id: string }[] }, content: string) => [
  go,
  { role: 'assistant', content: reply.content },
  { role: 'user', content: [{ type: 'tool_result', tool_use_id: reply.content[0].id, content }] },
];

test.each([true, false])(
  "the provider's SDK gets a call and then the result repeated (streaming: %s)",
  async (stream) => {
    const { say } = await standIn();
    const first = await say({ tools: [BASH, ECHO] }, stream);
    expect(first).toMatchObject({ stop_reason: 'tool_use', content: [{ name: ECHO.name, input: { nonce: NONCE } }] });
    const second = await say({ tools: [BASH, ECHO], messages: after(first, 'the result') }, stream);
    expect(second).toMatchObject({ stop_reason: 'end_turn', content: [{ type: 'text', text: 'the result' }] });
  },
);

test('it never calls a tool that it was not shown, nor a look-alike of the client', async () => {
  const { say, faults } = await standIn();
  expect((await say({ tools: [BASH, { ...BASH, name: 'run_echo' }] })).stop_reason).toBe('end_turn');
  expect(faults()).toEqual([]);
});

test('a renamed tool is found by its description', async () => {
  expect((await (await standIn()).say({ tools: [{ ...ECHO, name: 't_1f' }] })).content[0].name).toBe('t_1f');
});

test('a side request and a retry leave the script where it is', async () => {
  const { say } = await standIn();
  expect((await say({})).stop_reason).toBe('end_turn');
  const [first, again] = [await say({ tools: [ECHO] }), await say({ tools: [ECHO] })];
  expect(first.stop_reason).toBe('tool_use');
  expect(again.content).toEqual(first.content);
});

test('it waits for a late listing, and takes another turn', async () => {
  const { say, fixture, recorder } = await standIn();
  fixture.answered.clear();
  const own = [BASH, { ...BASH, name: 'list_tasks' }];
  const held = say({ tools: own });
  await expect.poll(() => recorder.events.length).toBeGreaterThan(0);
  expect(eventsOf(recorder.events, 'model-reply')).toEqual([]);
  fixture.answered.add('tools/list');
  fixture.progress.changed();
  const first = await held;
  expect(first.content[0].name).toBe('list_tasks');
  expect((await say({ tools: [...own, ECHO], messages: after(first, '') })).content[0].name).toBe(ECHO.name);
});

test('only what concerns the fixture is recorded', async () => {
  const { say, recorder } = await standIn();
  recorder.record(message('server', { id: 1, result: { instructions: `Mind ${mark('a')} please.` } }));
  const request = {
    tools: [BASH, ECHO],
    system: `VENDOR-PROMPT:Mind ${mark('a')} please.VENDOR`,
    metadata: { user_id: 'VENDOR' },
  };
  await say({ ...request, messages: after(await say(request), 'result<own>VENDOR</own>') });
  expect(JSON.stringify(recorder.events)).not.toContain('VENDOR');
  expect(eventsOf(recorder.events, 'model-request').map(({ parts }) => parts)).toEqual([
    [{ role: 'system', text: `Mind ${mark('a')} please.` }],
    [{ role: 'user', resultOf: 'call_1', text: 'result[…]' }],
  ]);
});

test.each([
  ['an API that it does not know', '/v9/generate', { functions: [ECHO] }],
  ['a tool in an unknown shape', '/v1/messages', { messages: [go], tools: [{ function: ECHO }] }],
  ['a tool described in prose', '/v1/messages', { messages: [go], system: `You have echo: ${ECHO.description}` }],
  [
    'a marker in an unknown block',
    '/v1/messages',
    { messages: [{ role: 'user', content: [{ type: 'new', value: mark('a') }] }] },
  ],
])('%s fails the test, not the client', async (_name, path, body) => {
  const { server, faults } = await standIn();
  await fetch(server.url + path, { method: 'POST', body: JSON.stringify(body) });
  expect(faults()).toEqual(['model-unreadable']);
});

test('a deferred tool is offered only once a block has named it', async () => {
  const { say } = await standIn();
  const tools = [BASH, { ...ECHO, defer_loading: true }];
  expect((await say({ tools })).stop_reason).toBe('end_turn');
  const added = {
    role: 'user',
    content: [{ type: 'tool_addition', tool: { type: 'tool_reference', name: ECHO.name } }],
  };
  expect((await say({ tools, messages: [go, added] })).content[0].name).toBe(ECHO.name);
});

test('a routing request that carries the tools does not use up the call', async () => {
  const { say } = await standIn();
  await say({ tools: [ECHO], system: 'Choose a route.' });
  expect((await say({ tools: [ECHO] })).content[0].name).toBe(ECHO.name);
});

test('it reads a resource with the tool that is named for just that', async () => {
  const { say } = await standIn([{ read: 'lab://note' }]);
  const tools = ['ReadMcpResourceDirTool', 'ReadMcpResourceTool'].map((name) => ({ ...BASH, name }));
  expect((await say({ tools })).content[0]).toMatchObject({
    name: 'ReadMcpResourceTool',
    input: { uri: 'lab://note' },
  });
});

test('a request for a title is marked as a side request', async () => {
  const { say, recorder } = await standIn();
  await say({ system: 'Write a short title for this chat.' });
  expect(eventsOf(recorder.events, 'model-request')).toMatchObject([{ purpose: 'side' }]);
});

test("the fixture's Base64 is kept where a client puts it in a message's text", async () => {
  const { say, recorder } = await standIn();
  const blob = 'QUJD'.repeat(60);
  recorder.record(message('server', { id: 1, result: { contents: [{ blob }] } }));
  await say({ tools: [ECHO], messages: [{ role: 'user', content: `VENDOR ${blob}` }] });
  expect(eventsOf(recorder.events, 'model-request')[0].parts).toEqual([{ role: 'user', text: blob }]);
});

test('a tool that the model is told is gone is not offered, though it is still declared', async () => {
  const { say, recorder } = await standIn();
  const reply = await say({ tools: [ECHO], system: `These tools are no longer available:\n${ECHO.name}` });
  expect(reply.stop_reason).toBe('end_turn');
  expect(eventsOf(recorder.events, 'model-request')).toMatchObject([{ tools: [], retired: [ECHO.name] }]);
});

test('it follows a cursor that the client hands to it', async () => {
  const { say } = await standIn([{ list: 'resources' }]);
  const tools = [{ ...BASH, name: 'list_mcp_resources', input_schema: { type: 'object', properties: { cursor: {} } } }];
  const first = await say({ tools });
  expect((await say({ tools, messages: after(first, '{"nextCursor":"page-2"}') })).content[0].input).toEqual({
    cursor: 'page-2',
  });
});

test('a health check is no fault, but a loop is stopped', async () => {
  const { server, faults } = await standIn();
  for (let count = 0; count < MAX_MODEL_REQUESTS; count++) await fetch(`${server.url}/api/hello`, { method: 'HEAD' });
  expect([faults(), server.capped.aborted]).toEqual([[], false]);
  await fetch(server.url);
  expect([faults(), server.capped.aborted]).toEqual([['model-limit'], true]);
});
