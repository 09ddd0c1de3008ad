import { once } from 'node:events';
import { request as httpRequest } from 'node:http';
import { expect, test } from 'vitest';
import { eventsOf } from '../../../lab/recording/events.ts';
import { ENVELOPE, NONCE, overHttp, PLAIN } from '../../../test/support/fixture.ts';

const body = (method: string, params: object = {}) => JSON.stringify({ jsonrpc: '2.0', id: 1, method, params });
const MODERN = { 'mcp-protocol-version': '2026-07-28', 'mcp-method': 'tools/call', 'mcp-name': 'echo' };
const CALL = { name: 'echo', arguments: { nonce: NONCE } };
const post = (url: URL, text: string, headers = {}, signal?: AbortSignal) =>
  fetch(url, { method: 'POST', body: text, headers, signal });

async function session(url: URL) {
  const response = await post(url, body('initialize', { protocolVersion: '2025-11-25' }));
  return { 'mcp-session-id': response.headers.get('mcp-session-id') };
}

test.each(['http', 'sse'])(
  'on %s, a foreign Host, Origin or path is refused, and its body is never a message',
  async (type) => {
    const { url, recorder } = await overHttp(type);
    const status = async (headers: object, path = url.pathname) => {
      const [response] = await once(httpRequest(url, { method: 'POST', path, headers }).end(body('ping')), 'response');
      return response.resume().statusCode;
    };
    expect([
      await status({ host: 'other.example' }),
      await status({ origin: 'http://other.example' }),
      await status({ origin: 'null' }),
      await status({}, '/mcp'),
    ]).toEqual([403, 403, 403, 404]);
    expect(eventsOf(recorder.events, 'http-request').map(({ foreign }) => foreign)).toEqual([
      'host',
      'origin',
      'origin',
      'path',
    ]);
    expect(eventsOf(recorder.events, 'message')).toEqual([]);
    expect(await status({ origin: url.origin })).not.toBe(403);
  },
);

test('each test has a port and a path of its own', async () => {
  const [a, b] = [(await overHttp('http')).url, (await overHttp('http')).url];
  expect([a.port === b.port, a.pathname === b.pathname]).toEqual([false, false]);
  expect(a.href).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/[0-9a-f]{24}\/mcp$/);
});

test.each([
  ['all its headers', MODERN, body('tools/call', { ...CALL, _meta: ENVELOPE }), 200, undefined],
  [
    'a name in Base64',
    { ...MODERN, 'mcp-name': '=?base64?ZWNobw==?=' },
    body('tools/call', { ...CALL, _meta: ENVELOPE }),
    200,
    undefined,
  ],
  ['another name', { ...MODERN, 'mcp-name': 'other' }, body('tools/call', { ...CALL, _meta: ENVELOPE }), 400, -32020],
  ['no headers', {}, body('tools/call', { ...CALL, _meta: ENVELOPE }), 400, -32020],
  ['no _meta', MODERN, body('tools/call', CALL), 400, -32602],
  ['an unknown method', { ...MODERN, 'mcp-method': 'no/such' }, body('no/such', { _meta: ENVELOPE }), 404, -32601],
  ['broken JSON', MODERN, '{oops', 400, -32700],
])('a stateless request with %s', async (_name, headers, text, status, code) => {
  const { url, recorder } = await overHttp('http');
  const response = await post(url, text, { ...headers, authorization: 'Bearer private' });
  expect([response.status, (await response.json()).error?.code]).toEqual([status, code]);
  expect(recorder.events.map(({ kind }) => kind)).toEqual(['http-request', 'message', 'http-response', 'message']);
  expect(JSON.stringify(recorder.events)).not.toContain('Bearer private');
});

test('a session lasts from initialize to DELETE', async () => {
  const { url } = await overHttp('http', { ...PLAIN, speaks: ['2025-11-25'] });
  const headers = await session(url);
  const status = async (more: object) => (await post(url, body('tools/list'), more)).status;
  expect([
    await status(headers),
    await status({}),
    await status({ ...headers, 'mcp-protocol-version': '1999-01-01' }),
  ]).toEqual([200, 400, 400]);
  expect((await post(url, '{"jsonrpc":"2.0","method":"notifications/initialized"}', headers)).status).toBe(202);
  expect((await fetch(url, { method: 'DELETE', headers })).status).toBe(200);
  expect(await status(headers)).toBe(404);
});

test('a stream is replayed from the event after Last-Event-ID', async () => {
  const { url } = await overHttp('http', { ...PLAIN, behaviours: { progress: { steps: 2, ms: 0 } } });
  const headers = await session(url);
  const events = (await (await post(url, body('tools/call', { ...CALL, _meta: { progressToken: 1 } }), headers)).text())
    .trim()
    .split('\n\n');
  const resumed = await fetch(url, { headers: { ...headers, 'last-event-id': /^id: (.*)$/m.exec(events[0])[1] } });
  expect(events).toHaveLength(3);
  expect((await resumed.text()).trim().split('\n\n')).toEqual(events.slice(1));
});

test('closing a stateless request is recorded, and nothing is answered after it', async () => {
  const { url, recorder } = await overHttp('http', { ...PLAIN, behaviours: { progress: { steps: 1000, ms: 10 } } });
  const leave = new AbortController();
  await post(url, body('tools/call', { ...CALL, _meta: { ...ENVELOPE, progressToken: 1 } }), MODERN, leave.signal);
  leave.abort();
  await expect.poll(() => recorder.events.at(-1)).toMatchObject({ kind: 'http-close', by: 'client' });
  expect(JSON.stringify(recorder.events)).not.toContain('from the tool');
});

test('a body past the limit ends the recording', async () => {
  const { url, recorder } = await overHttp('http');
  await post(url, 'x'.repeat(9 * 2 ** 20)).catch(() => {});
  await expect.poll(() => recorder.fatalFault?.cause).toBe('message-too-large');
});
