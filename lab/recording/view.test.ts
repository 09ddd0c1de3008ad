import { expect, test } from 'vitest';
import { message, recording } from '../../test/support/recording.ts';
import { RecordingView } from './view.ts';

const ask = (id: unknown, connection = 1) => message('client', { id, method: 'ping' }, connection);
const answer = (id: unknown, said: string, connection = 1) => message('server', { id, result: { said } }, connection);
const at = (server: string, event: object) => ({ ...event, server });
const viewOf = (events: object[], options = {}) => new RecordingView(recording(events).traffic, options);
const answers = (events: object[], options = {}) =>
  viewOf(events, options)
    .requests()
    .map(({ response }) => response?.result?.said);

test('each server has its own ids', () => {
  expect(answers([at('a', ask(1)), at('b', ask(1)), at('a', answer(1, 'of a'))])).toEqual(['of a', undefined]);
});

test('each server has its own HTTP exchanges', () => {
  const post = (path: string) => ({ kind: 'http-request', connection: 1, method: 'POST', path, headers: {} });
  const view = viewOf([at('a', post('/a')), at('b', post('/b')), at('a', ask(1)), at('b', ask(1))]);
  expect(view.requests().map(({ http }) => http?.path)).toEqual(['/a', '/b']);
});

test('the number 1 and the string "1" are different ids, and each side has its own', () => {
  const ownAnswer = message('client', { id: 1, result: { said: 'of the client' } });
  expect(answers([ask(1), ask('1'), ownAnswer, answer('1', 'string')])).toEqual([undefined, 'string']);
});

test('a response belongs to its own connection first, and to another only where that is allowed', () => {
  const events = [ask(1, 1), ask(1, 2), answer(1, 'own', 1), answer(1, 'other', 3)];
  expect(answers(events)).toEqual(['own', 'other']);
  expect(answers(events, { sameConnectionOnly: true })).toEqual(['own', undefined]);
});

test('a response without "jsonrpc" counts only for a lenient reader', () => {
  const events = [ask(1), { ...answer(1, ''), text: '{"id":1,"result":{"said":"bare"}}' }];
  expect([answers(events), answers(events, { lenient: true })]).toEqual([[undefined], ['bare']]);
});
