// Builds recordings by hand, for what the reference client cannot easily be made to do.
import { marker } from '../../lab/cases/markers.ts';
import { ENVELOPE, NONCE } from './fixture.ts';

export const KEYS = { nonce: NONCE, secret: 'secret' };
export const mark = (label: string) => marker(KEYS, label);

export const message = (from: string, body: object, connection = 1) => ({
  kind: 'message',
  connection,
  from,
  text: JSON.stringify({ jsonrpc: '2.0', ...body }),
});

/** A stateless request with its result. */
export const exchange = (method: string, params: object = {}, result: object = {}) => [
  message('client', { id: method, method, params: { _meta: ENVELOPE, ...params } }),
  message('server', { id: method, result: { resultType: 'complete', ...result } }),
];

export const toModel = (text: string, more: object = {}) => ({
  kind: 'model-request',
  dialect: 'anthropic',
  model: 'm',
  purpose: 'turn',
  toolCount: 1,
  parts: [{ role: 'user', text }],
  ...more,
});
export const printed = (text: string, stream = 'stdout') => ({ kind: 'client-output', stream, text });
export const ended = (outcome: string) => ({ kind: 'client-exit', outcome, detail: `It ${outcome}.` });

export function recording(events: (object | object[])[], hasModel: boolean | null = null) {
  const traffic = [{ kind: 'client-start', hasModel }, ...events.flat()].map((event, index) => ({
    seq: index + 1,
    ms: index,
    ...event,
  }));
  return { ...KEYS, traffic };
}
