import fc from 'fast-check';
import { expect, test } from 'vitest';
import { damaged, mutated } from '../../test/support/arbitraries.ts';
import { decode, ERROR, encode, idKey } from './jsonrpc.ts';

const idText = fc.oneof(
  fc.bigInt().map(String),
  fc.integer().map(String),
  fc.string({ unit: 'binary' }).map((id) => JSON.stringify(id)),
);
const request = (id: string) => `{"jsonrpc":"2.0","id":${id},"method":"ping"}`;

test('every id of a batch is echoed as it was written, and no two are confused', () => {
  fc.assert(
    fc.property(fc.uniqueArray(idText, { minLength: 1 }), (written) => {
      const ids = decode(`[${written.map(request)}]`).messages.map((each) => each.type === 'request' && each.id);
      expect(encode(ids.map((id) => ({ id })))).toBe(`[${written.map((id) => `{"id":${id}}`)}]`);
      expect(new Set(ids.map(idKey)).size).toBe(written.length);
    }),
  );
});

test('any text gives messages, and each invalid one an error that is a line of JSON', () => {
  const batch = [
    { jsonrpc: '2.0', id: 2 ** 60, method: 'tools/call', params: { name: 'echo' } },
    { jsonrpc: '2.0', method: 'notifications/initialized' },
    { jsonrpc: '2.0', id: 'a', result: {} },
  ];
  const text = fc.oneof(mutated(batch), mutated(batch[0]), damaged(Buffer.from(JSON.stringify(batch))).map(String));
  fc.assert(
    fc.property(text, (input) => {
      const { batch, messages } = decode(input);
      expect(messages).toHaveLength(batch ? JSON.parse(input).length : 1);
      for (const message of messages) {
        if (message.type === 'request') expect(message.params).toBeTypeOf('object');
        if (message.type !== 'invalid') continue;
        const line = encode(message.error.toResponse(message.id));
        expect(line).not.toContain('\n');
        expect([ERROR.parse, ERROR.invalidRequest, ERROR.invalidParams]).toContain(JSON.parse(line).error.code);
      }
    }),
  );
});
