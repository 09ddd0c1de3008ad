import { expect, test } from 'vitest';
import { ENVELOPE, NONCE } from '../../test/support/fixture.ts';
import { ended, exchange, mark, message, printed, recording, toModel } from '../../test/support/recording.ts';
import { loadCases } from '../catalogue/load.ts';
import { judge } from './judge.ts';

const [{ test: toolCall }] = loadCases({ patterns: ['tools/call'] });
const M = mark('tool');
const params = { name: 'echo', arguments: { nonce: NONCE } };
const list = exchange('tools/list');
const call = exchange('tools/call', params, { content: [{ type: 'text', text: M }] });
const finished = ended('finished');
const fault = (cause: string) => ({ kind: 'fault', cause, detail: cause });

test.each([
  ['a marker in the output', [list, call, printed(M), finished], 'supported', null],
  ['a marker in a model request', [list, call, toModel(M), finished], 'supported', null],
  ['a crash after every step', [list, call, toModel(M), ended('crashed')], 'supported', null],
  [
    'a fault of the model after every step',
    [list, call, toModel(M), fault('model-limit'), ended('stopped')],
    'supported',
    null,
  ],
  [
    'a recording that broke down after every step',
    [list, call, toModel(M), fault('recording-too-large')],
    'test-failed',
    'recording-too-large',
  ],
  ['a marker on stderr', [list, call, printed(M, 'stderr'), finished], 'partial', null],
  ['a marker printed but kept from the model', [list, call, toModel('hi'), printed(M), finished], 'partial', null],
  [
    'a marker in a title request alone',
    [list, toModel('hi'), call, toModel(M, { toolCount: 0 }), finished],
    'partial',
    null,
  ],
  ['a marker in a token count alone', [list, call, toModel(M, { purpose: 'count-tokens' }), finished], 'partial', null],
  [
    'a marker printed by a client whose model request was unreadable',
    [list, call, fault('model-unreadable'), printed(M), finished],
    'test-failed',
    'model-unreadable',
  ],
  ['a marker that the server never sent', [list, printed(M), finished], 'partial', null],
  [
    'a call that is only printed',
    [exchange('server/discover'), printed(list[0].text + call[0].text), finished],
    'unsupported',
    null,
  ],
  [
    'a list sent as a notification',
    [exchange('server/discover'), message('client', { method: 'tools/list' }), finished],
    'unsupported',
    null,
  ],
  [
    'a list that the server sent',
    [exchange('server/discover'), message('server', { id: 1, method: 'tools/list' }), finished],
    'unsupported',
    null,
  ],
  [
    'nothing but a notification',
    [message('client', { method: 'notifications/initialized' }), finished],
    'test-failed',
    'never-connected',
  ],
  ['a timeout after listing', [list, ended('timed-out')], 'test-failed', 'timed-out'],
  ['a recording with no end', [list], 'test-failed', 'lab-crashed'],
])('%s', (_name, events, status, cause) => {
  expect(judge(toolCall, recording(events))).toMatchObject({ status, cause });
});

test("a request without tools counts where it returns the model's own call", () => {
  const called = { kind: 'model-reply', text: '', calls: [{ id: 'call_1', name: 'echo', arguments: '{}' }] };
  const returned = toModel('', { toolCount: 0, parts: [{ role: 'user', resultOf: 'call_1', text: M }] });
  expect(judge(toolCall, recording([list, toModel('hi'), called, call, returned, finished])).status).toBe('supported');
});

test('the output of a client that has a model is never evidence', () => {
  expect(judge(toolCall, recording([list, call, printed(M), finished], true)).status).toBe('partial');
});

test('each step names the events that prove it', () => {
  const { steps } = judge(toolCall, recording([list, call, toModel(M), finished]));
  expect(steps.map(({ proof, evidence }) => [proof, evidence])).toEqual([
    [[2], undefined],
    [[4], undefined],
    [[5, 6], 'model-request'],
  ]);
});

test.each([
  ['the call never made', [list, finished], 'test-failed'],
  ['the marker held back', [call, toModel('hi'), finished], 'supported'],
  ['the marker passed on', [call, toModel(M), finished], 'unsupported'],
  ['a crash before the marker could be passed on', [call, ended('crashed')], 'test-failed'],
])('a must-not case with %s', (_name, events, status) => {
  const mustNot = { ...toolCall, given: [{ request: 'tools/call' }], expect: [{ absent: 'tool' }] };
  expect(judge(mustNot, recording(events)).status).toBe(status);
});

test('the version is the one in use, not the one offered or probed', () => {
  const events = [
    exchange('server/discover'),
    message('client', { id: 1, method: 'initialize', params: { protocolVersion: '2025-11-25' } }, 2),
    message('server', { id: 1, result: { protocolVersion: '2025-03-26' } }, 2),
    message('client', { id: 2, method: 'tools/list' }, 2),
    message('server', { id: 2, result: { tools: [] } }, 2),
    message('client', { id: 3, method: 'server/discover', params: { _meta: ENVELOPE } }, 3),
    message('server', { id: 3, result: { resultType: 'complete' } }, 3),
  ];
  expect(judge(toolCall, recording(events))).toMatchObject({
    protocolVersion: '2025-03-26',
    offeredVersion: '2026-07-28',
  });
});
