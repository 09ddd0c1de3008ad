// A script that has a transcript must stay as it is. To cover more, add a script with a new name.
import { describe, expect, test } from 'vitest';
import { BEHAVIOURS } from '../../fixture-server/behaviours/index.ts';
import { serverSchema } from '../../fixture-server/core/definition.ts';
import { FIXTURE_REVISION } from '../../fixture-server/core/fixture.ts';
import { NONCE } from '../support/fixture.ts';
import { expectGolden } from './golden.ts';
import { onHttp, onStdio, type Step } from './wire.ts';

const VERSION = 'io.modelcontextprotocol/protocolVersion';
const CAPABILITIES = { roots: {}, elicitation: { url: {} }, extensions: { 'io.modelcontextprotocol/tasks': {} } };
const ENVELOPE = { [VERSION]: '2026-07-28', 'io.modelcontextprotocol/clientCapabilities': CAPABILITIES };
const ECHO = { name: 'echo', arguments: { nonce: NONCE } };

const old = (id, method, params?): Step => ({ body: { jsonrpc: '2.0', id, method, params } });
const modern = (id, method, params = {}) => old(id, method, { ...params, _meta: { ...ENVELOPE, ...params._meta } });
const initialize = (protocolVersion = '2025-11-25') =>
  old(0, 'initialize', { protocolVersion, capabilities: CAPABILITIES, clientInfo: { name: 'golden', version: '1' } });
const answer = (id, result): Step => ({ body: { jsonrpc: '2.0', id, result } });
const GET: Step = { verb: 'GET' };

const SERVER = {
  instructions: 'Use it well.',
  tools: [
    { name: 'echo', reply: 'first', later: 'second' },
    {
      name: 'rich',
      inputSchema: { type: 'object' },
      outputSchema: { type: 'object' },
      extra: { title: 'Rich' },
      reply: { content: [], structuredContent: { a: 'é' } },
    },
    { name: 'fails', error: { code: -32002, message: 'No.' } },
    { name: 'secret', unlisted: true },
    { name: 'routed', inputSchema: { properties: { region: { 'x-mcp-header': 'Region' } } } },
  ],
  prompts: [{ name: 'greet', reply: 'Hello.' }],
  resources: [{ name: 'note', uri: 'lab://note', reply: 'A note.' }],
  templates: [{ name: 'any', uriTemplate: 'lab://{name}' }],
};

const everyMethod = (ask) =>
  [
    ['server/discover'],
    ['ping'],
    ['tools/list'],
    ['tools/call', ECHO],
    ['tools/call', ECHO],
    ['tools/call', { name: 'echo' }],
    ['tools/call', { name: 'rich' }],
    ['tools/call', { ...ECHO, name: 'fails' }],
    ['tools/call', { ...ECHO, name: 'secret' }],
    ['tools/call', { name: 'routed', arguments: { region: 'north' } }],
    ['prompts/list'],
    ['prompts/get', { ...ECHO, name: 'greet' }],
    ['prompts/get', { name: 'greet' }],
    ['resources/list'],
    ['resources/templates/list'],
    ['resources/read', { uri: 'lab://note' }],
    ['resources/read', { uri: 'lab://none' }],
    ['no/such'],
  ].map(([method, params], index) => ask(index + 1, method, params));

const HANDSHAKE = [initialize(), old(undefined, 'notifications/initialized'), ...everyMethod(old)];

const FIXTURE_SCRIPTS = {
  handshake: [SERVER, HANDSHAKE],
  stateless: [
    SERVER,
    [
      ...everyMethod(modern),
      modern('listen', 'subscriptions/listen', { notifications: { toolsListChanged: true } }),
      modern(20, 'tools/list', { _meta: { [VERSION]: '2099-01-01' } }),
      { ...modern(21, 'tools/call', ECHO), headers: { 'mcp-name': 'other' } },
      old(undefined, 'notifications/cancelled', { requestId: 'listen' }),
    ],
  ],
  'one-revision': [
    { speaks: ['2025-06-18'], tools: [{ name: 'echo' }] },
    [modern(1, 'server/discover'), old(2, 'tools/list'), initialize(), old(3, 'prompts/list')],
  ],
  'stateless-only': [{ speaks: ['2026-07-28'] }, [initialize(), GET]],
  malformed: [
    SERVER,
    [
      old(1, 'tools/list'),
      old(2, 'initialize', {}),
      initialize('2024-11-05'),
      { body: '{"jsonrpc":' },
      { body: '[]' },
      { body: { id: 3, method: 'ping' } },
      { body: '{"jsonrpc":"2.0","id":9007199254740993,"method":"ping"}' },
      { body: [old(4, 'ping').body, old(5, 'no/such').body] },
      { ...old(6, 'ping'), headers: { 'mcp-session-id': 'unknown' } },
      { ...old(7, 'ping'), headers: { 'mcp-protocol-version': '1999-01-01' } },
      { ...old(8, 'ping'), headers: { origin: 'https://elsewhere.invalid' } },
      { ...old(9, 'ping'), path: '/elsewhere' },
      { verb: 'GET', headers: { 'last-event-id': 'unknown-1' } },
      { verb: 'PUT' },
      GET,
      { verb: 'DELETE' },
      old(10, 'ping'),
    ],
  ],
};

describe('the fixture', () => {
  const part = {
    name: 'fixture',
    revision: FIXTURE_REVISION,
    constant: 'FIXTURE_REVISION in fixture-server/core/fixture.ts',
  };
  describe.each(Object.entries(FIXTURE_SCRIPTS))('%s', (name, [server, steps]) => {
    test('stdio', async () => expectGolden(part, `${name}-stdio`, await onStdio(server, steps)));
    test('http', async () => expectGolden(part, `${name}-http`, await onHttp(server, steps)));
  });
  test('sse', async () =>
    expectGolden(part, 'handshake-sse', await onHttp(SERVER, [old(1, 'ping'), GET, ...HANDSHAKE], 'sse')));
});

const SMALL = {
  tools: [{ name: 'echo', reply: 'é' }, { name: 'late', unlisted: true }, { name: 'last' }],
  resources: [{ name: 'note', uri: 'lab://note' }],
};

/** The same requests after a handshake, and then in the stateless revision. */
const inBoth = (steps) => [[initialize(), ...steps(old)], steps(modern)];
const calling = inBoth((ask) => [ask(1, 'tools/call', ECHO)]);
const listing = inBoth((ask) => [ask(1, 'tools/list')]);
const listen = (notifications) => modern('listen', 'subscriptions/listen', { notifications });
const run = (options, scripts, plays = [onStdio]) => ({ options, scripts, plays });
const BOTH = [onStdio, onHttp];
const URL_FORM = {
  method: 'elicitation/create',
  params: { mode: 'url', url: 'https://example.com', elicitationId: 'e' },
};
const stateOf = (round) => ` {"round": ${round}.0, "text": "é+/=%20\\u0041"} `;

const BEHAVIOUR_SCRIPTS = {
  'probe-answer': ['error', 'silence'].map((how) => run(how, [[modern(1, 'server/discover'), initialize()]], BOTH)),
  'refuse-first-version': [run(true, [[modern(1, 'server/discover'), modern(2, 'server/discover')]], BOTH)],
  'counter-offer': [run('2025-03-26', [[initialize(), old(1, 'ping')]])],
  'slow-start': [run({ ms: 5000 }, calling)],
  'slow-call': [run({ ms: 5000 }, calling)],
  'reverse-order': [
    run(
      true,
      inBoth((ask) => [ask(1, 'tools/call', ECHO), ask(2, 'tools/call', ECHO)]),
    ),
  ],
  pages: [false, true].map((emptyCursor) =>
    run({ of: 'tools', emptyCursor }, [
      [initialize(), ...[undefined, '', 'page-2'].map((cursor, id) => old(id + 1, 'tools/list', { cursor }))],
    ]),
  ),
  'pad-tools': [run({ to: 5 }, listing)],
  'change-list': [
    run(
      { on: 'echo', of: 'tools', add: 'late', remove: 'last' },
      [
        [initialize(), old(1, 'tools/call', ECHO), GET, old(2, 'tools/list'), old(3, 'tools/call', ECHO)],
        [modern(1, 'tools/call', ECHO), listen({ toolsListChanged: true }), modern(2, 'tools/list')],
      ],
      BOTH,
    ),
  ],
  'update-resource': [
    run({ on: 'echo', uri: 'lab://note' }, [
      [
        initialize(),
        old(1, 'resources/subscribe', { uri: 'lab://note' }),
        old(2, 'tools/call', ECHO),
        old(3, 'resources/unsubscribe', { uri: 'lab://note' }),
        old(4, 'tools/call', ECHO),
      ],
      [listen({ resourceSubscriptions: ['lab://note'] }), modern(1, 'tools/call', ECHO)],
    ]),
  ],
  completions: [
    run(
      ['one', 'two'],
      inBoth((ask) => [ask(1, 'completion/complete')]),
    ),
  ],
  'remote-ref': [run(true, listing, [onHttp])],
  progress: [
    run(
      { steps: 2, ms: 500 },
      inBoth((ask) => [ask(1, 'tools/call', { ...ECHO, _meta: { progressToken: 'p' } }), ask(2, 'tools/call', ECHO)]),
      BOTH,
    ),
  ],
  logs: [
    run(true, [
      [
        initialize(),
        old(1, 'tools/call', ECHO),
        old(2, 'logging/setLevel', { level: 'debug' }),
        old(3, 'tools/call', ECHO),
      ],
      [
        modern(1, 'tools/call', ECHO),
        modern(2, 'tools/call', { ...ECHO, _meta: { 'io.modelcontextprotocol/logLevel': 'error' } }),
      ],
    ]),
  ],
  'unknown-notification': [run(true, calling)],
  'ask-client': [
    run(
      URL_FORM,
      [
        [
          initialize(),
          old(1, 'tools/call', ECHO),
          answer('server-1', { action: 'accept' }),
          old(2, 'tools/call', ECHO),
          answer('server-2', { action: 'decline' }),
        ],
        [modern(1, 'tools/call', ECHO), modern(2, 'tools/call', { ...ECHO, inputResponses: { question: {} } })],
      ],
      BOTH,
    ),
    run({ method: 'sampling/createMessage' }, calling),
    run(
      { method: 'roots/list', sameId: true, standalone: true },
      [[initialize(), old(1, 'tools/call', ECHO), GET, answer(1, { roots: [] })]],
      [onHttp],
    ),
  ],
  'request-state': [
    run({ rounds: 2 }, [
      [undefined, stateOf(1), stateOf(2), 'other'].map((requestState, id) =>
        modern(id, 'tools/call', { ...ECHO, requestState }),
      ),
    ]),
  ],
  tasks: [
    run(
      true,
      inBoth((ask) => [
        ask(1, 'tools/list'),
        ask(2, 'tools/call', { ...ECHO, task: {} }),
        ...['tasks/get', 'tasks/get', 'tasks/result'].map((method, id) => ask(id + 3, method, { taskId: 'task-1' })),
        ask(6, 'tasks/get', { taskId: 'none' }),
        ask(8, 'tools/call', { ...ECHO, task: {} }),
        ask(9, 'tasks/update', { taskId: 'task-2', inputResponses: {} }),
        ...['tasks/cancel', 'tasks/cancel', 'tasks/get'].map((method, id) =>
          ask(id + 10, method, { taskId: 'task-2' }),
        ),
        ask(7, 'tools/call', { ...ECHO, _meta: { 'io.modelcontextprotocol/clientCapabilities': {} } }),
      ]),
    ),
  ],
  'sized-result': [run(true, calling)],
  'stdout-noise': [run('Starting…', calling)],
  'coalesce-writes': [run(true, calling)],
  'split-writes': [run(true, calling)],
  crlf: [run(true, calling)],
  'outlast-signal': [run(true, calling)],
  'stderr-flood': [run({ bytes: 100_000 }, calling)],
  crash: [run({ on: 'echo' }, calling)],
  'stream-replies': ['plain', 'odd'].map((form) => run(form, calling, [onHttp])),
  charset: [run(true, [[initialize(), GET]], [onHttp])],
  'redirect-to-slash': [run(true, [[initialize(), { ...initialize(), path: 'mcp/' }]], [onHttp])],
  'no-get-stream': [run(true, [[initialize(), GET]], [onHttp])],
  'expire-session': [
    run(true, [[initialize(), old(1, 'tools/call', ECHO), initialize(), old(2, 'tools/call', ECHO)]], [onHttp]),
  ],
  'interrupt-stream': [
    run(
      { retryMs: 500 },
      [[initialize(), old(1, 'tools/call', ECHO), { verb: 'GET', headers: { 'last-event-id': 'post1-0' } }]],
      [onHttp],
    ),
  ],
  'legacy-sse-only': [run(true, [[initialize(), GET, initialize(), old(1, 'tools/call', ECHO)]], [onHttp])],
};

test.each(Object.entries(BEHAVIOURS))('the behaviour %s', async (name, { revision }) => {
  expect(BEHAVIOUR_SCRIPTS, 'Each behaviour needs a script in BEHAVIOUR_SCRIPTS').toHaveProperty([name]);
  const lines = [];
  for (const { options, scripts, plays } of BEHAVIOUR_SCRIPTS[name]) {
    const server = serverSchema.parse({ ...SMALL, behaviours: { [name]: options } });
    for (const play of plays)
      for (const steps of scripts)
        lines.push(
          `# ${JSON.stringify(options)}, on ${play === onHttp ? 'HTTP' : 'stdio'}`,
          ...(await play(server, steps)),
          '',
        );
  }
  const constant = `the revision of "${name}" in fixture-server/behaviours/ (or FIXTURE_REVISION, if the change is the fixture's own)`;
  expectGolden({ name: 'behaviours', revision: `${revision}-fixture-r${FIXTURE_REVISION}`, constant }, name, lines);
});
