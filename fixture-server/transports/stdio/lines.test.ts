import fc from 'fast-check';
import { expect, test } from 'vitest';
import { LineSplitter } from './lines.ts';

test('any way of cutting a stream gives the same lines, and they add up to the stream', () => {
  const text = fc.array(fc.constantFrom('a', 'é', '😀', '\n', '\r', '\r\n', '\u2028')).map((parts) => parts.join(''));
  fc.assert(
    fc.property(text, fc.integer({ min: 1, max: 7 }), (stream, size) => {
      const bytes = Buffer.from(stream);
      const splitter = new LineSplitter(1000);
      const lines = [];
      for (let at = 0; at < bytes.length; at += size) lines.push(...splitter.push(bytes.subarray(at, at + size)));
      lines.push(...splitter.end());
      const endings = { crlf: '\r\n', none: '', lf: '\n' };
      expect(lines.map((line) => line.bytes.toString() + endings[line.ending ?? 'lf']).join('')).toBe(stream);
      expect(lines.filter((line) => line.ending !== 'none')).toHaveLength(stream.split('\n').length - 1);
    }),
  );
});

test('a line may reach the limit but not pass it, with or without its newline', () => {
  const splitter = new LineSplitter(4);
  expect(splitter.push(Buffer.from('1234\n123'))).toEqual([{ bytes: Buffer.from('1234') }]);
  expect(splitter.overflowed).toBe(false);
  expect([...splitter.push(Buffer.from('45')), ...splitter.push(Buffer.from('\nab\n')), ...splitter.end()]).toEqual([]);
  expect(splitter.overflowed).toBe(true);
});
