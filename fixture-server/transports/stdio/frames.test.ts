import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cutter } from '../../../test/support/arbitraries.ts';
import { frame, frameReader } from './frames.cts';

function framesIn(chunks: Buffer[]) {
  const taken: [number, Buffer][] = [];
  const read = frameReader((type, payload) => taken.push([type, payload]));
  for (const chunk of chunks) read(chunk);
  return taken;
}

test('any way of cutting a stream gives its frames, and never the one that was cut short', () => {
  const payload = fc.oneof(
    fc.uint8Array({ maxLength: 300, size: 'max' }).map(Buffer.from),
    fc.string({ unit: 'binary' }),
  );
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.nat(255), payload)), fc.nat(8), cutter, (sent, kept, { cut }) => {
      const stream = Buffer.concat([
        ...sent.map(([type, body]) => frame(type, body)),
        frame(1, 'torn').subarray(0, kept),
      ]);
      expect(framesIn(cut(stream))).toEqual(sent.map(([type, body]) => [type, Buffer.from(body)]));
    }),
  );
});

test('the frames that are read from any bytes add up to the start of those bytes', () => {
  const bytes = fc.array(fc.constantFrom(0, 0, 0, 0, 0, 0, 1, 2, 255), { maxLength: 60, size: 'max' }).map(Buffer.from);
  fc.assert(
    fc.property(bytes, cutter, (stream, { cut }) => {
      const again = Buffer.concat(framesIn(cut(stream)).map(([type, body]) => frame(type, body)));
      expect(again).toEqual(stream.subarray(0, again.length));
      expect(framesIn([stream.subarray(again.length)])).toEqual([]);
    }),
  );
});
