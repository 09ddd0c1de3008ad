// The fixture obeys the spec, so that no client is judged on a server's mistake.
import { expect, test } from 'vitest';
import { META } from '../../fixture-server/protocol/revisions.ts';
import { ENVELOPE, NONCE, overHttp, PLAIN, sessionOf } from '../support/fixture.ts';
import { resultOf, scratch, scripted } from '../support/lab.ts';

const ECHO = { name: 'echo', arguments: { nonce: NONCE } };
const TASKS = { ...PLAIN, behaviours: { tasks: true } };
const EXTENSION = { extensions: { 'io.modelcontextprotocol/tasks': {} } };

async function runningTask() {
  const { request } = sessionOf(TASKS);
  await request('initialize', { protocolVersion: '2025-11-25', capabilities: {} });
  const { taskId } = (await request('tools/call', { ...ECHO, task: {} })).result.task;
  return (method: string) => request(method, { taskId });
}

test('tasks/result waits until the task has ended', async () => {
  const ask = await runningTask();
  const waiting = ask('tasks/result');
  expect(await Promise.race([waiting, new Promise((resolve) => setImmediate(resolve, 'held'))])).toBe('held');
  expect((await waiting).result.content[0].text).toBe('from the tool');
  expect((await ask('tasks/get')).result.status).toBe('completed');
  expect((await ask('tasks/cancel')).error.code).toBe(-32602);
  expect((await ask('tasks/update')).error.code).toBe(-32601);
});

test('a cancelled task stays cancelled, and has no result', async () => {
  const ask = await runningTask();
  const waiting = ask('tasks/result');
  expect((await ask('tasks/cancel')).result.status).toBe('cancelled');
  expect(await waiting).toHaveProperty('error');
  expect((await ask('tasks/list')).result.tasks).toMatchObject([{ status: 'cancelled' }]);
});

test('the extension takes updates and cancellations, from a client that declares it', async () => {
  const { request } = sessionOf(TASKS);
  const _meta = { ...ENVELOPE, [META.capabilities]: EXTENSION };
  const { taskId } = (await request('tools/call', { ...ECHO, _meta })).result;
  for (const method of ['tasks/update', 'tasks/cancel']) {
    expect((await request(method, { taskId, inputResponses: {}, _meta })).result.resultType).toBe('complete');
    expect((await request(method, { taskId: 'none', inputResponses: {}, _meta })).error.code).toBe(-32602);
  }
  expect((await request('tasks/get', { taskId, _meta })).result.status).toBe('cancelled');
  expect((await request('tasks/get', { taskId, _meta: ENVELOPE })).error).toMatchObject({
    code: -32021,
    data: { requiredCapabilities: EXTENSION },
  });
});

test.each([
  ['2025-06-18', null, null],
  ['2025-11-25', undefined, 7],
] as const)('the id of an error in %s', async (protocolVersion, unreadable, refused) => {
  const { request, text } = sessionOf();
  await request('initialize', { protocolVersion, capabilities: {} });
  for (const input of ['{', '{"jsonrpc":"2.0","id":null,"method":"ping"}']) {
    const answer = JSON.parse((await text(input)) ?? '');
    expect([answer.id, 'error' in answer]).toEqual([unreadable, true]);
  }
  const response = await fetch((await overHttp('http')).url, {
    method: 'POST',
    headers: { 'mcp-session-id': 'gone', 'mcp-protocol-version': protocolVersion },
    body: '{"jsonrpc":"2.0","id":7,"method":"ping"}',
  });
  expect([response.status, (await response.json()).id]).toEqual([404, refused]);
});

test('a client that exits on -32021 lacks the feature, and has not failed the test', async () => {
  const client = scripted(`
    await request('tools/list');
    if (!(await request('tools/call', { name: 'echo', arguments: ask[1].with }))) process.exit(1);`);
  const result = await resultOf(scratch({ 'client.mjs': client }), 'node client.mjs', 'requests/roots');
  expect(result).toMatchObject({ status: 'unsupported', reason: expect.stringContaining('does not declare roots') });
  expect(JSON.stringify(result.traffic)).toContain('-32021');
});
