// No verdict is decided by a stall, of the lab or of the client.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test, vi } from 'vitest';
import { loadCases } from '../../lab/catalogue/load.ts';
import { judge } from '../../lab/judge/judge.ts';
import { jsonLines, lab, resultOf, scratch, scripted, start } from '../support/lab.ts';
import { ended, exchange, KEYS, mark, message, recording } from '../support/recording.ts';

test.each([
  ['a miss', '', { status: 'test-failed', cause: 'lab-stalled' }],
  ['a pass', 'console.log(JSON.stringify(result));', { status: 'supported' }],
])('%s while the lab stood still', async (_name, ending, verdict) => {
  const client = scripted(`
    await request('tools/list');
    fs.writeFileSync('started', '');
    while (!fs.existsSync('resumed')) await new Promise((resolve) => setTimeout(resolve, 50));
    const result = await request('tools/call', { name: 'echo', arguments: ask[1].with });
    ${ending}`);
  const dir = scratch({ 'client.mjs': client });
  const { child, done } = start(dir, ['run', '--command', 'node client.mjs', '--case', 'tools/call', '--json']);
  await vi.waitUntil(() => existsSync(join(dir, 'started')), 30_000);
  child.kill('SIGSTOP');
  await sleep(2500);
  child.kill('SIGCONT');
  writeFileSync(join(dir, 'resumed'), '');
  const [result] = jsonLines((await done).stdout);
  expect(result).toMatchObject(verdict);
  expect(result.traffic).toContainEqual(expect.objectContaining({ cause: 'lab-stalled' }));
});

test.each([
  ['once', 1, { status: 'test-failed', cause: 'not-repeated' }],
  ['every time', 2, { status: 'unsupported' }],
])('a client that misses a new tool %s', async (_name, misses, verdict) => {
  const client = scripted(`
    fs.appendFileSync('runs', '.');
    await request('tools/list');
    await request('tools/call', { name: 'unlock', arguments: ask[1].with });
    if (fs.readFileSync('runs').length > ${misses}) {
      await request('tools/list');
      console.log(JSON.stringify(await request('tools/call', { name: 'late', arguments: ask[2].with })));
    }`);
  const dir = scratch({ 'client.mjs': client });
  expect(await resultOf(dir, 'node client.mjs', 'tools/list-changed')).toMatchObject(verdict);
  expect(readFileSync(join(dir, 'runs'), 'utf8')).toBe('..');
  expect((await lab(dir, 'verify')).status).toBe(0);
});

test('a cancellation that crosses the answer is a cancellation', () => {
  const [{ test: cancellation }] = loadCases({ patterns: ['lifecycle/cancellation'] });
  const params = { name: 'echo', arguments: { nonce: KEYS.nonce } };
  const call = exchange('tools/call', params, { content: [{ type: 'text', text: mark('text') }] });
  const notice = message('client', { method: 'notifications/cancelled', params: { requestId: 'tools/call' } });
  expect(judge(cancellation, recording([call, notice, ended('finished')])).status).toBe('supported');
  expect(judge(cancellation, recording([call, ended('finished')])).status).toBe('unsupported');
});

test('a refusal earns nothing where the lab stood still', () => {
  const [{ test: refusing }] = loadCases({ patterns: ['version/unknown-refused'] });
  const offer = exchange('initialize', { protocolVersion: '2025-11-25' }, { protocolVersion: '2025-01-01' });
  const stall = { kind: 'fault', cause: 'lab-stalled', detail: 'It stood still.' };
  expect(judge(refusing, recording([offer, ended('finished')])).status).toBe('supported');
  expect(judge(refusing, recording([offer, stall, ended('finished')])).cause).toBe('lab-stalled');
});
