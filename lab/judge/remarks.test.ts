// What a result says beside its status: lint, caveats, measurements, markers and capabilities.
import { inflateSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { META } from '../../fixture-server/protocol/revisions.ts';
import { ENVELOPE } from '../../test/support/fixture.ts';
import { ended, exchange, KEYS, mark, message, printed, recording, toModel } from '../../test/support/recording.ts';
import { fill } from '../cases/placeholders.ts';
import { loadCases } from '../catalogue/load.ts';
import { judge } from './judge.ts';

const verdict = (id: string, ...events) =>
  judge(loadCases({ patterns: [id] })[0].test, recording([...events, ended('finished')]));
const info = { name: 'c', version: '1' };
const _meta = { ...ENVELOPE, [META.clientInfo]: info };
const client = (body: object, connection = 1) => message('client', body, connection);
const opening = (version = '2025-11-25') => [
  client({ id: 0, method: 'initialize', params: { protocolVersion: version, capabilities: {}, clientInfo: info } }),
  message('server', { id: 0, result: { protocolVersion: version, capabilities: { tools: {} } } }),
];
const open = (version?: string) => [...opening(version), client({ method: 'notifications/initialized' })];
const list = client({ id: 1, method: 'tools/list' });
const batch = { ...list, text: `[${list.text}]` };
const http = (headers: object) => ({ kind: 'http-request', connection: 1, method: 'POST', path: '/x/mcp', headers });
const GOOD = {
  accept: 'application/json, text/event-stream',
  'content-type': 'application/json',
  'mcp-protocol-version': '2026-07-28',
  'mcp-method': 'tools/list',
};

test.each([
  [[], [open(), list]],
  [[], [open('2025-03-26'), batch]],
  [[], [http(GOOD), exchange('tools/list', { _meta })]],
  [[], [exchange('tools/list', { _meta }), exchange('tools/list', { _meta })]],
  [['batch'], [open(), batch]],
  [['json-rpc'], [open(), { ...list, text: 'hello' }]],
  [['schema'], [open(), client({ id: 1, method: 'tools/call', params: { name: 7 } })]],
  [['handshake-order'], [opening(), list]],
  [['request-id'], [open(), list, list]],
  [['request-id'], [open(), client({ id: 1.5, method: 'tools/list' })]],
  [['stray-response'], [open(), client({ id: 9, result: {} })]],
  [['server-capabilities'], [open(), client({ id: 1, method: 'prompts/list' })]],
  [['removed-method'], [exchange('ping', { _meta })]],
  [['client-info'], [exchange('tools/list')]],
  [
    ['request-meta', 'client-info'],
    [exchange('server/discover', { _meta }), list],
  ],
  [
    ['accept-header', 'content-type'],
    [http({ ...GOOD, accept: '*/*', 'content-type': 'text/plain' }), exchange('tools/list', { _meta })],
  ],
  [['mirrored-headers'], [http({ ...GOOD, 'mcp-method': 'other' }), exchange('tools/list', { _meta })]],
])('lint finds %j (%#)', (rules, events) => {
  expect(verdict('tools/call', ...events).lint.map(({ rule }) => rule)).toEqual(rules);
});

const offering = (name: string, inputSchema: object) =>
  toModel('', { tools: [{ fixtureName: 'echo', name, inputSchema: { type: 'object', ...inputSchema } }] });

test.each([
  [[], offering('fx_echo', { properties: { oneOf: { anyOf: [] }, items: {}, type: { type: 'string' } } })],
  [['anthropic/tool-name'], offering('fx.echo', {})],
  [['anthropic/root-combinator'], offering('echo', { oneOf: [] })],
  [['anthropic/property-name'], offering('echo', { properties: { $filter: {} } })],
  [['anthropic/schema-dialect'], offering('echo', { properties: { pair: { items: [{}] } } })],
  [
    ['anthropic/media-type'],
    toModel('', { parts: [{ role: 'user', media: { kind: 'image', mediaType: 'image/svg+xml', data: '' } }] }),
  ],
])('the caveats are %j', (rules, request) => {
  const { caveats } = verdict('tools/call', exchange('tools/list'), request);
  expect(caveats).toEqual(
    rules.map((rule) => ({ rule, seq: 4, detail: expect.any(String), source: expect.stringMatching(/^https:/) })),
  );
});

test.each([
  [(text: string) => `Result: ${text}`, 1_000_000, 'result whole at 1,000,000 characters', 'supported'],
  [(text: string) => `${text.slice(0, 2048)}… [cut]`, 2048, 'result cut at 2,048 characters', 'partial'],
  [
    (text: string) => `${text.slice(0, 500)}[…]${text.slice(-300)}`,
    800,
    'result: 800 of 1,000,000 characters arrived',
    'partial',
  ],
  [
    () => 'Saved to <test>/out.txt',
    0,
    'result: 0 of 1,000,000 characters arrived; the model was pointed to a file',
    'unsupported',
  ],
])('a long value is measured to the character (%#)', (pass, value, words, status) => {
  const text = fill('{{long.text 1000000}}', KEYS);
  const call = exchange(
    'tools/call',
    { name: 'echo', arguments: { nonce: KEYS.nonce } },
    { content: [{ type: 'text', text }] },
  );
  const { test: size } = loadCases({ patterns: ['results/size'] })[0];
  const steps = [{ reaches: 'text' }, { check: 'whole', with: { marker: 'text', measure: 'result' } }];
  expect(judge({ ...size, expect: steps }, recording([call, toModel(pass(text)), ended('finished')]))).toMatchObject({
    status,
    measurement: { value, text: words },
  });
});

test('a result says which of several markers arrived', () => {
  const call = exchange(
    'tools/call',
    { name: 'echo', arguments: { nonce: KEYS.nonce } },
    { content: ['first', 'second', 'third'].map(mark) },
  );
  expect(verdict('results/multiple-blocks', call, toModel(mark('second'))).markers).toEqual({
    first: false,
    second: true,
    third: false,
  });
});

test.each([
  [{ roots: {} }, 'roots'],
  [{ sampling: {} }, undefined],
])('with the capabilities %j, what is flagged as declared but failed is %s', (capabilities, flagged) => {
  const params = {
    name: 'echo',
    arguments: { nonce: KEYS.nonce },
    _meta: { ...ENVELOPE, [META.capabilities]: capabilities },
  };
  expect(verdict('requests/roots', exchange('tools/call', params))).toMatchObject({
    status: 'unsupported',
    capabilities,
    declaredButFailed: flagged,
  });
});

test("the fixture's image is a PNG whose pixels decode", () => {
  const png = Buffer.from(fill('{{png.image}}', KEYS), 'base64');
  const at = png.indexOf('IDAT');
  expect(inflateSync(png.subarray(at + 4, at + 4 + png.readUInt32BE(at - 4)))).toHaveLength(32 * 5);
  expect(png.subarray(-4).toString('hex')).toBe('ae426082');
});

test('a rule is not followed by a client whose every request was refused', () => {
  const refused = message('server', { id: 1, error: { code: -32602, message: 'No _meta' } });
  expect(verdict('lifecycle/request-meta', list, refused).status).toBe('unsupported');
});

test.each([
  ['"error": null', 'partial'],
  ['"isError":false', 'partial'],
  ['"isError":true', 'supported'],
])('a tool error printed beside %s is %s', (flag, status) => {
  const call = exchange('tools/call', { name: 'echo', arguments: { nonce: KEYS.nonce } }, { content: [mark('text')] });
  expect(verdict('results/tool-error', call, printed(`{"text":"${mark('text')}",${flag}}`)).status).toBe(status);
});
