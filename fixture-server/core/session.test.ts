import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ENVELOPE, NONCE, PLAIN, sessionOf } from '../../test/support/fixture.ts';
import { HANDSHAKE_REVISIONS, META } from '../protocol/revisions.ts';

test.each([
  ...HANDSHAKE_REVISIONS.map((each) => [each, each]),
  ['1999-01-01', '2025-11-25'],
  ['2026-07-28', '2025-11-25'],
])('an offer of %s is answered with %s', async (protocolVersion, agreed) => {
  expect((await sessionOf().request('initialize', { protocolVersion })).result.protocolVersion).toBe(agreed);
});

test('a stateless request needs nothing before it, and leaves nothing behind', async () => {
  const { request } = sessionOf();
  expect((await request('tools/list', { _meta: ENVELOPE })).result).toMatchObject({ resultType: 'complete', ttlMs: 0 });
  expect((await request('tools/list')).error.code).toBe(-32602);
});

test.each([
  ['an unknown method', PLAIN, 'no/such', {}, -32601],
  ['a name from Object.prototype', PLAIN, 'constructor', {}, -32601],
  ['ping in the stateless revision', PLAIN, 'ping', { _meta: ENVELOPE }, -32601],
  ['an undeclared capability', { tools: [] }, 'prompts/list', { _meta: ENVELOPE }, -32601],
  ['an unknown version', PLAIN, 'tools/list', { _meta: { ...ENVELOPE, [META.version]: '2030-01-01' } }, -32022],
  ['missing capabilities', PLAIN, 'tools/list', { _meta: { [META.version]: '2026-07-28' } }, -32602],
  ['an unknown tool', PLAIN, 'tools/call', { _meta: ENVELOPE, name: 'other' }, -32602],
  ['a probe of an older server', { speaks: ['2025-06-18'] }, 'server/discover', { _meta: ENVELOPE }, -32601],
  [
    'a handshake with a newer server',
    { speaks: ['2026-07-28'] },
    'initialize',
    { protocolVersion: '2025-11-25' },
    -32022,
  ],
])('%s is refused', async (_name, definition, method, params, code) => {
  expect((await sessionOf(definition).request(method, params)).error.code).toBe(code);
});

test("a missing resource has each generation's own code", async () => {
  const { request } = sessionOf();
  await request('initialize', { protocolVersion: '2025-11-25' });
  expect((await request('resources/read', { uri: 'lab://none' })).error.code).toBe(-32002);
  expect((await request('resources/read', { uri: 'lab://none', _meta: ENVELOPE })).error.code).toBe(-32602);
});

test("only this test's nonce gets the reply", async () => {
  const call = (nonce: string) =>
    sessionOf().request('tools/call', { _meta: ENVELOPE, name: 'echo', arguments: { nonce } });
  expect((await call(NONCE)).result.content[0].text).toBe('from the tool');
  expect(JSON.stringify(await call('another'))).not.toContain('from the tool');
});

test('batches are answered as JSON-RPC says', async () => {
  const { text } = sessionOf();
  const notification = '{"jsonrpc":"2.0","method":"notifications/initialized"}';
  expect(
    JSON.parse((await text(`[{"jsonrpc":"2.0","id":"a","method":"ping"},${notification},7]`)) ?? ''),
  ).toMatchObject([{ id: 'a', result: {} }, { error: { code: -32600 } }]);
  expect(await text(`[${notification}]`)).toBeUndefined();
  expect(JSON.parse((await text('[]')) ?? '')).toMatchObject({ error: { code: -32600 } });
});

test('no input makes the fixture fail', async () => {
  const method = fc.constantFrom('initialize', 'tools/call', 'prompts/get', 'resources/read', 'server/discover');
  const params = fc.dictionary(fc.constantFrom('name', 'arguments', 'uri', '_meta', 'protocolVersion'), fc.jsonValue());
  const shaped = fc
    .record({ jsonrpc: fc.constant('2.0'), id: fc.jsonValue(), method, params })
    .map((each) => JSON.stringify(each));
  const { text, request } = sessionOf();
  await request('initialize', { protocolVersion: '2025-11-25' });
  await fc.assert(
    fc.asyncProperty(fc.oneof(fc.string(), fc.json(), shaped), async (input) => {
      expect(await text(input)).toMatch(/^\[?\{"jsonrpc":"2.0","(id|error)":/);
      expect(await text(input)).not.toContain('-32603');
    }),
  );
});
