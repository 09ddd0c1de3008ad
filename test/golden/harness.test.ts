// A script that has a transcript must stay as it is. To cover more, add a script with a new name.
import { describe, expect, onTestFinished, test } from 'vitest';
import { askInWords } from '../../lab/cases/words.ts';
import { promptFor } from '../../lab/harness/task.ts';
import { instructionsFor, promptOf } from '../../lab/manual/words.ts';
import { emptyConversation } from '../../lab/model/dialect.ts';
import { Observer } from '../../lab/model/observer.ts';
import { HARNESS_REVISIONS, type HarnessPart } from '../../lab/model/revisions.ts';
import { Script } from '../../lab/model/script.ts';
import { serveModel } from '../../lab/model/server.ts';
import { fixtureOf } from '../support/fixture.ts';
import { expectGolden } from './golden.ts';

const partOf = (name: HarnessPart) => ({
  name,
  revision: HARNESS_REVISIONS[name],
  constant: `"${name}" in lab/model/revisions.ts`,
});

const MARKER = `mk${'a'.repeat(20)}`;
const SERVER = {
  tools: [
    { name: 'echo', description: 'Says again what it is told.' },
    { name: 'late', description: 'Comes after a change of the list.' },
  ],
};
const takes = (...keys) => ({ type: 'object', properties: Object.fromEntries(keys.map((key) => [key, {}])) });
const [ECHO, LATE] = SERVER.tools.map(({ name, description }) => ({
  name: `mcp__fx__${name}`,
  description,
  inputSchema: takes('a'),
}));
const BASH = { name: 'Bash', description: 'VENDOR tool.', inputSchema: takes('command') };
const SEARCH = { name: 'ToolSearch', description: 'Finds tools.', inputSchema: takes('query', 'limit') };
const DISPATCH = { name: 'use_mcp_tool', inputSchema: takes('server_name', 'tool_name', 'arguments') };
const CALL = { call: 'echo', with: { a: 1 } };
const NO_SETTINGS = { flags: {}, tools: [] };

function sceneOf(asks, more = {}) {
  const { fixture, recorder } = fixtureOf(SERVER);
  return { fixture, recorder, asks, ownText: /<own>.*?<\/own>/gs, ...more };
}

/** `tools` are those of each turn, the last for all that follow. `results` answer the model's calls in order. */
const POLICY_SCRIPTS = {
  direct: { asks: [{ list: 'tools' }, CALL], tools: [[BASH, ECHO]], results: [`${'long '.repeat(50)}result`] },
  renamed: {
    asks: [CALL],
    tools: [
      [
        { ...BASH, name: 'run_echo' },
        { ...ECHO, name: 't_1f' },
      ],
    ],
  },
  together: { asks: [CALL, { call: 'late', together: true }], tools: [[ECHO, LATE]] },
  sequence: { asks: [CALL, { call: 'late', with: { a: '{{previous}}' } }], tools: [[ECHO, LATE]], results: [MARKER] },
  'changed-list': { asks: [CALL, { call: 'late' }], tools: [[ECHO], [ECHO], [ECHO, LATE]], hasChanged: true },
  'late-list': { asks: [CALL], tools: [[BASH, { name: 'list_tasks' }], [ECHO]] },
  'never-offered': { asks: [CALL], tools: [[BASH]] },
  search: { asks: [CALL], tools: [[SEARCH], [SEARCH, ECHO]] },
  select: { asks: [CALL], tools: [[{ ...SEARCH, description: 'Takes select:mcp__fx__echo' }], [ECHO]] },
  'name-alone': { asks: [CALL], tools: [[SEARCH]], results: ['Found: mcp__fx__echo'] },
  dispatch: { asks: [CALL], tools: [[SEARCH, DISPATCH]], results: [JSON.stringify(ECHO)] },
  code: {
    asks: [CALL],
    tools: [[{ name: 'exec', form: 'code', description: 'Has ALL_TOOLS.' }]],
    results: [JSON.stringify([ECHO])],
  },
  resources: {
    asks: [{ list: 'resources' }, { list: 'templates' }, { read: 'lab://note' }],
    tools: [
      [
        { name: 'list_mcp_resources', inputSchema: takes('server', 'cursor') },
        { name: 'list_mcp_resource_templates' },
        { name: 'read_mcp_resource', inputSchema: takes('server', 'uri') },
      ],
    ],
    results: ['{"nextCursor":"page-2"}'],
  },
  finish: {
    asks: [CALL],
    tools: [[ECHO, { name: 'done' }], [ECHO, { name: 'done' }], [ECHO]],
    finish: { tool: 'done', with: { ok: true } },
  },
  side: { asks: [CALL], tools: [[]], opening: 'Generate a title for this chat.' },
  forgetful: { asks: [CALL], tools: [[ECHO]], forgets: true },
};

describe('policy', () => {
  test.each(Object.entries(POLICY_SCRIPTS))('%s', async (name, { asks, tools, results = [], finish, ...client }) => {
    const lines = [`The case asks ${JSON.stringify(asks)}`];
    const scene = sceneOf(asks, { finish });
    Object.assign(scene.fixture, { hasChanged: client.hasChanged, stallsUntil: -Infinity });
    scene.fixture.progress.until = async (_condition, ms) => {
      lines.push(`(waits for at most ${ms} ms)`);
      return false;
    };
    const observer = new Observer(scene);
    const script = new Script(scene, observer);
    const [parts, calls] = [[{ role: 'user', text: client.opening ?? 'Go.' }], []];
    for (let turn = 0; turn < 8; turn++) {
      const offered = tools[turn] ?? tools.at(-1);
      lines.push(`> offers ${offered.map((tool) => tool.name).join(', ') || 'nothing'}`);
      const history = client.forgets ? { parts: [{ role: 'user', text: `Go ${turn}.` }] } : { parts, calls };
      const conversation = { ...emptyConversation('m', false), tools: offered, ...structuredClone(history) };
      const reply = await script.reply(observer.request('any', conversation, NO_SETTINGS));
      lines.push(`< ${JSON.stringify(reply)}`);
      if (reply.calls.length === 0) break;
      for (const call of reply.calls)
        parts.push({ role: 'tool', resultOf: call.id, text: results[calls.push(call) - 1] ?? 'Done.' });
    }
    observer.conclude();
    const faults = scene.recorder.events.filter(({ kind }) => kind === 'fault');
    expectGolden(partOf('policy'), name, [...lines, ...faults.map(({ cause, detail }) => `${cause}: ${detail}`)]);
  });

  test('token counts and refusals', async () => {
    const server = await serveModel(sceneOf([]), 'dummy');
    onTestFinished(server.close);
    const post = (path: string, body: object) =>
      fetch(server.url + path, { method: 'POST', body: JSON.stringify(body) });
    const counted = await post('/v1/messages/count_tokens', {
      messages: [{ role: 'user', content: 'a'.repeat(1000) }],
    });
    const lines = [`A message of 1000 characters has ${(await counted.json()).input_tokens} tokens.`];
    for (const path of ['/v1/messages', '/v1/models']) {
      const response = await post(path, {});
      lines.push(`${path}: ${response.status} ${await response.text()}`);
    }
    let requests = 3;
    for (; !server.capped.aborted && requests < 1000; requests++) await (await post('/v1/models', {})).text();
    expectGolden(partOf('policy'), 'server', [...lines, `The client is stopped at request ${requests}.`]);
  });
});

const sent = ({ name, description }, flags = {}) => ({ name, description, flags });
const system = {
  role: 'system',
  text: `VENDOR rules. Long output is truncated, VENDOR says. You work in /tmp/a-fx-1/VENDOR.\n\nUse it well: ${MARKER}`,
};
const prompt = { role: 'user', text: 'Use the MCP server "fx".' };
const calls = [
  { id: 'call_1', name: ECHO.name, arguments: '{}' },
  { id: 'call_2', name: BASH.name, arguments: '{}' },
];
const result = (text, resultOf = 'call_1') => ({ role: 'tool', resultOf, text });
const plain = { tools: [BASH, ECHO], parts: [system, prompt] };

/** Each is the requests of one test. Whatever says VENDOR is the client's own, and must not be stored. */
const CAPTURE_SCRIPTS = {
  results: [
    plain,
    plain,
    {
      ...plain,
      calls,
      parts: [
        system,
        prompt,
        result('Whole.'),
        result('VENDOR output.', 'call_2'),
        { role: 'user', media: { kind: 'image', mediaType: 'image/png', data: 'AAAA' } },
      ],
    },
    { parts: [{ role: 'user', text: 'Write a title, VENDOR.' }] },
    { ...plain, purpose: 'count-tokens' },
  ],
  notices: [
    {
      ...plain,
      parts: [
        system,
        prompt,
        { role: 'user', text: 'Be brief, VENDOR. The tool late is not available. VENDOR again.' },
      ],
    },
    {
      ...plain,
      calls,
      parts: [
        system,
        result(
          'Cut <own>Be careful, VENDOR. The output was truncated.\nFull output saved to: out.txt\nUse Grep, VENDOR.</own>',
        ),
        {
          role: 'system',
          text: 'These tools are no longer available. Do not ask, VENDOR:\nVENDOR_tool\nmcp__fx__echo\n\nMore rules, VENDOR.',
        },
        { role: 'user', text: 'Tools that can be loaded:\nVENDOR_tool\nmcp__fx__late' },
      ],
    },
  ],
  'many-notices': [
    {
      ...plain,
      parts: [
        ...Array.from({ length: 10 }, (_none, index) => ({ role: 'user', text: `Server fx, note ${index}.` })),
        { role: 'system', text: `VENDOR ${'word '.repeat(100)}fx ${'word '.repeat(100)}VENDOR` },
        { role: 'user', text: 'mcp__fx__echo\n'.repeat(100) },
      ],
    },
  ],
  tools: [
    {
      ...plain,
      settings: {
        flags: { stream: true },
        tools: [
          sent(BASH),
          sent(ECHO, { strict: true }),
          sent(LATE, { defer_loading: true }),
          sent({ name: 'VENDOR_deferred' }),
          sent({}),
        ],
      },
    },
    {
      ...plain,
      tools: [BASH, ECHO, LATE],
      settings: {
        flags: { stream: true },
        tools: [sent(BASH), sent(ECHO, { strict: true }), sent(LATE, { strict: true })],
      },
    },
    { tools: [DISPATCH], parts: [{ role: 'system', text: `${JSON.stringify(BASH)}\n${JSON.stringify(ECHO)}` }] },
  ],
  unreadable: [{ ...plain, unread: [{ type: 'novel', text: MARKER }] }],
  prose: [{ tools: [BASH], parts: [{ role: 'system', text: `echo: ${ECHO.description}` }] }],
};

test.each(Object.entries(CAPTURE_SCRIPTS))('capture: %s', (name, requests) => {
  const scene = sceneOf([]);
  scene.recorder.record({ kind: 'client-start', hasModel: true, prompt: prompt.text });
  scene.recorder.record({
    kind: 'message',
    connection: 1,
    from: 'server',
    text: JSON.stringify({ instructions: `Use it well: ${MARKER}` }),
  });
  const observer = new Observer(scene);
  for (const { settings = NO_SETTINGS, ...request } of requests)
    observer.request('any', { ...emptyConversation('m', false), ...request }, settings);
  observer.reply({
    text: 'Said.',
    calls: [ECHO, BASH].map((tool) => ({ id: 'call_3', name: tool.name, arguments: '{"a":1}' })),
  });
  const lines = scene.recorder.events
    .slice(2)
    .flatMap(({ seq: _seq, ms: _ms, kind, ...fields }) => [
      kind,
      ...Object.entries(fields).map(([key, value]) => `  ${key}: ${JSON.stringify(value)}`),
    ]);
  expect(lines.join('\n')).not.toContain('VENDOR');
  expectGolden(partOf('capture'), name, lines);
});

const ASKS = [
  ...['tools', 'prompts', 'resources', 'templates'].map((list) => [{ list }]),
  [{ call: 'echo' }],
  [{ list: 'tools' }, CALL, { call: 'late', with: { a: '{{previous}}' }, together: true }, { list: 'tools' }],
  [{ prompt: 'greet', with: { nonce: 'two words' } }],
  [{ read: 'lab://note' }],
  [{ subscribe: 'lab://note' }],
  [{ complete: 'greet', argument: 'name', value: 'A' }],
];
const testOf = (ask, more = {}) => ({
  ask,
  server: { resources: [{ name: 'note', uri: 'lab://note' }] },
  expect: [],
  ...more,
});

describe('prompts', () => {
  test('for a client', () => {
    const typed = ['/{{server}}:{{name}} {{arguments}}', ['/{{name}}', '{{arguments}}']].map((promptCommand) =>
      JSON.stringify(promptFor({ promptCommand }, testOf(ASKS[6]))),
    );
    const asked = ASKS.map((ask) => promptFor(undefined, testOf(ask)));
    expectGolden(partOf('prompts'), 'client', [askInWords([CALL], 'other'), ...asked, ...typed]);
  });

  test('for an operator', () => {
    const invoke = {
      tool: ["Send the console's prompt."],
      prompt: ['Pick {{name}} of {{server}}.', 'Give each argument.'],
      resource: ['Pick {{name}}.'],
    };
    const demanding = {
      capability: 'roots',
      server: { auth: {}, behaviours: { 'ask-client': {} } },
      expect: [{ reaches: 'a' }],
    };
    const tests = [...ASKS.map((ask) => testOf(ask)), testOf([CALL], demanding)];
    const lines = tests.flatMap((each) => [
      promptOf(each),
      ...instructionsFor({ invoke }, each).map((step) => `  ${JSON.stringify(step)}`),
    ]);
    expectGolden(partOf('prompts'), 'operator', lines);
  });
});
