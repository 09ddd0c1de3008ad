// What the stand-in must not hold against a client.
import OpenAI from 'openai';
import { describe, expect, onTestFinished, test } from 'vitest';
import { fixtureOf, NONCE } from '../../test/support/fixture.ts';
import { message } from '../../test/support/recording.ts';
import { eventsOf } from '../recording/events.ts';
import { turnsIn } from '../recording/turns.ts';
import { serveModel } from './server.ts';

const tool = (name: string, description = 'Its own.', properties: object = {}) => ({
  name,
  description,
  parameters: { type: 'object', properties },
});
const ECHO = tool('mcp__fx__echo', 'Compatibility test tool number 1.');
const SEARCH = tool('search_tools', 'Finds tools.', { query: {} });
const USE = tool('use_tool', 'Calls a tool.', { tool_name: {}, arguments: {} });
const go = { role: 'user', content: 'Call the tool "echo" of the server fx.' };

async function standIn(names = ['echo']) {
  const { fixture, recorder } = fixtureOf({ tools: names.map((name) => ({ name })) });
  fixture.answered.add('tools/list');
  const asks = names.map((call) => ({ call, with: { nonce: NONCE } }));
  const server = await serveModel({ fixture, recorder, asks }, 'dummy');
  onTestFinished(server.close);
  const { completions } = new OpenAI({ baseURL: `${server.url}/v1`, apiKey: 'dummy', maxRetries: 0 }).chat;
  const say = async (declared: object[], messages: object[]) => {
    const tools = declared.map((each) => ({ type: 'function', function: each }));
    return (await completions.create({ model: 'any', tools, messages })).choices[0].message;
  };
  return { say, recorder, fixture, server };
}

const resultOf = (reply, content: string) => [reply, { role: 'tool', tool_call_id: reply.tool_calls[0].id, content }];

test('a client that has listed again is given time to take the new list in', async () => {
  const { say, fixture } = await standIn(['echo', 'late']);
  const late = tool('mcp__fx__late', 'Compatibility test tool number 2.');
  const messages = [go, ...resultOf(await say([ECHO], [go]), 'Done.')];
  fixture.hasChanged = true;
  const tools = [ECHO];
  setTimeout(() => tools.push(late), 1000);
  messages.push(...resultOf(await say(tools, messages), 'Done.'));
  expect((await say(tools, messages)).tool_calls?.[0].function.name).toBe(late.name);
});

test.each([
  ['is no fault once the search declares it', JSON.stringify(ECHO), []],
  ['fails the test if the search does not declare it', 'Nothing found.', ['model-unreadable']],
])('a tool that is described beside a search %s', async (_what, answer, faults) => {
  const { say, recorder, server } = await standIn();
  const messages = [{ role: 'system', content: `Search for these:\n- ${ECHO.name}: ${ECHO.description}` }, go];
  await say([SEARCH, USE], [...messages, ...resultOf(await say([SEARCH, USE], messages), answer)]);
  server.conclude();
  expect(eventsOf(recorder.events, 'fault').map(({ cause }) => cause)).toEqual(faults);
});

describe('a tool that is given by name alone', () => {
  async function faultsOf(answer: string, { tools = [SEARCH, USE], later = tools, system = '', names } = {}) {
    const { say, recorder } = await standIn(names);
    const messages = [{ role: 'system', content: system }, go];
    let reply = await say(tools, messages);
    while (reply.tool_calls) {
      messages.push(...resultOf(reply, answer));
      reply = await say(later, messages);
    }
    return eventsOf(recorder.events, 'fault').map(({ cause }) => cause);
  }

  test.each([
    'mcp__fx__echo',
    'Results for "fx echo":\n- echo (server fx)',
    'Found 1 tool: echo',
    '{"query":"fx echo","missing":[],"tools":[{"name":"echo"}]}',
    '<tool>fx/echo</tool>',
    'No exact match. Did you mean fx.echo?',
  ])('fails the test: %j', async (answer) => {
    expect(await faultsOf(answer)).toEqual(['model-unreadable']);
  });

  test.each([
    'No tools found for "fx echo".',
    '0 results for: fx echo',
    '{"query":"fx echo","matches":[]}',
    '{"terms":["fx","echo"],"matches":[]}',
    "Couldn't find a tool named 'echo'",
    'Not found:\n- mcp__fx__other\n- mcp__fx__echo',
    'mcp__fx__echo: not found',
    'Found: run_echo, fx_echo_twice. They echo a text.',
    JSON.stringify(tool('shell', 'Its own.', { builtin: { enum: ['echo'] } })),
  ])('is not read into %j', async (answer) => {
    expect(await faultsOf(answer)).toEqual([]);
  });

  test.each([
    ['description', { tools: [{ ...USE, description: 'Calls one of: fx_echo' }] }],
    ['schema', { tools: [tool('use_tool', 'Calls a tool.', { tool_name: { enum: ['echo'] } })] }],
    ['system prompt', { tools: [USE], system: 'Tools of fx:\n- echo' }],
  ])("fails the test in a generic call's %s", async (_where, client) => {
    expect(await faultsOf('', client)).toEqual(['model-unreadable']);
  });

  test("is not read into the user's own words", async () => {
    expect(await faultsOf('', { tools: [USE] })).toEqual([]);
  });

  test('is no fault if it is declared next', async () => {
    expect(await faultsOf('Loaded: mcp__fx__echo', { later: [SEARCH, ECHO] })).toEqual([]);
  });

  test('is not read into the name that another tool was given', async () => {
    const later = [SEARCH, { ...ECHO, name: 'mcp__fx__a_b' }];
    expect(await faultsOf('Loaded: mcp__fx__a_b', { later, names: ['a.b', 'a_b'] })).toEqual([]);
  });
});

const asked = {
  method: 'sampling/createMessage',
  params: { messages: [{ role: 'user', content: { type: 'text', text: 'Say a word.' } }] },
};
const word = { role: 'user', content: 'Say a word.' };

describe.each([
  ['after a handshake', { id: 7, ...asked }, { id: 7, result: {} }],
  [
    'when stateless',
    { id: 1, result: { resultType: 'input_required', inputRequests: { question: asked } } },
    { id: 2, method: 'tools/call', params: { inputResponses: { question: {} } } },
  ],
])('sampling %s', (_when, request, answer) => {
  async function duringCall() {
    const { say, recorder } = await standIn();
    const call = await say([ECHO], [go]);
    recorder.record(message('client', { id: 1, method: 'tools/call', params: { name: 'echo' } }));
    recorder.record(message('server', request));
    return { say, recorder, call };
  }

  test.each([
    ["the server's tools", [tool('weather'), tool('list_cities')]],
    ["the client's tools", [ECHO]],
    ['no tools', []],
  ])('with %s is a side request', async (_what, tools) => {
    const { say, recorder, call } = await duringCall();
    expect(await say(tools, [word])).toEqual({ role: 'assistant', content: 'Lab test' });
    recorder.record(message('client', answer));
    expect((await say([ECHO], [go, ...resultOf(call, 'the result')])).content).toBe('the result');
    expect(turnsIn(recorder.events).map((turn) => turn.tools.length)).toEqual([1, 1]);
  });

  test('that the client only tells its model of leaves the turn a main one', async () => {
    const { say, recorder, call } = await duringCall();
    await say([ECHO], [go, ...resultOf(call, JSON.stringify(request)), word]);
    expect(turnsIn(recorder.events)).toHaveLength(2);
  });

  test('that has been answered makes no later request a side one', async () => {
    const { say, recorder } = await duringCall();
    recorder.record(message('client', answer));
    await say([ECHO], [go, word]);
    expect(turnsIn(recorder.events)).toHaveLength(2);
  });
});
